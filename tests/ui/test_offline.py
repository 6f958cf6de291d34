"""Making the offline file. The browser's tests open it."""

import json
import re
import zlib
from base64 import b64decode

import pytest

from forest_core.classroom.lectures import Lecture, Slide
from forest_core.errors import InputError
from forest_core.runtime.progress import watched_by
from forest_core.ui import bundling, offline, wire
from forest_core.ui.server import scenes
from tests.scenes import Visit


def lecture(*links):
    return Lecture("A talk", [Slide(link, "A slide") for link in links])


def test_a_slide_holds_the_apps_own_scene_at_its_value_and_at_every_stop():
    page = offline.page_of(lecture("ambiguity?view=average&trees=37&seed=5"))
    (slide,) = json.loads(re.search(r'id="lecture">(.*)</script>', page)[1])["slides"]
    opened = Visit("ambiguity", view="average", trees=37, seed=5)
    assert [value for value, _ in slide["stops"]] == [37, *opened.scene.controls["trees"].stops]
    for value, packed in slide["stops"]:
        expected = wire.scene_json(opened.step, opened.move(trees=int(value)).scene)
        assert zlib.decompress(b64decode(packed)) == zlib.decompress(wire.deflated(expected))


def test_it_reports_its_progress_and_a_second_file_computes_nothing(monkeypatch):
    talk, shares = lecture("variance?view=formula", "bootstrap?view=draws"), []
    with watched_by(lambda share, _: shares.append(share)):
        first = offline.page_of(talk)
    assert shares == sorted(shares) and len(set(shares)) > 30 and shares[-1] > 0.95
    monkeypatch.delattr(scenes, "made")
    assert offline.page_of(talk) == first


def test_a_lecture_past_the_size_limit_is_refused_at_the_slide_that_passes_it(monkeypatch):
    one = len(offline.page_of(lecture("bootstrap?view=draws"))) - len(bundling.head())
    monkeypatch.setattr(offline, "MOST_MEGABYTES", (len(bundling.head()) + 2 * one) / 2**20)
    with pytest.raises(InputError, match="MB, which this lecture passes at slide 3"):
        offline.page_of(lecture(*["bootstrap?view=draws"] * 5))


def test_a_lecture_past_the_time_limit_is_refused(monkeypatch):
    monkeypatch.setattr(offline, "MOST_MINUTES", 0)
    with pytest.raises(InputError, match="minutes of computing, which this lecture passes at slide 1"):
        offline.page_of(lecture("bootstrap?view=draws"))


def test_a_slide_about_a_table_that_is_not_here_is_refused_before_any_work(monkeypatch):
    monkeypatch.delattr(scenes, "kept")
    with pytest.raises(InputError, match="Slide 2 is about an uploaded table"):
        offline.page_of(lecture("bootstrap", "playground?dataset=upload"))
