import pytest

from forest_core.runtime.progress import paced, sharpening, watched_by


def test_an_inner_loop_shares_out_its_piece_of_the_bar():
    reports = []
    with watched_by(lambda share, text: reports.append((share, text))):
        for _ in paced(range(2), "outer"):
            list(paced(range(4), "inner"))
    shares = [share for share, _ in reports]
    assert shares == sorted(shares) and sorted(set(shares)) == pytest.approx([step / 8 for step in range(8)])
    assert {text for _, text in reports} == {"outer"}


def test_early_pictures_come_only_when_somebody_is_watching(monkeypatch):
    monkeypatch.setattr("forest_core.runtime.progress.FIRST_PICTURE_SECONDS", 0)
    assert list(sharpening(str, range(4), "", least=2)) == [list("0123")]
    with watched_by(lambda *_: None):
        assert list(sharpening(str, range(4), "", least=2)) == [list("01"), list("0123")]
