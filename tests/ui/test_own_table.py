"""The form of /your_data: a table is read, corrected, kept and forgotten, and stays its owner's."""

import gc
import re
import weakref
from types import SimpleNamespace

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from forest_core.runtime.memory import BUDGET, ROOM_FOR_FORESTS
from forest_core.ui import frame
from forest_core.ui.server import visitors
from tests.driving import ROOT
from tests.orchards import as_csv, as_workbook, orchard

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4


class Form:
    def __init__(self, **link):
        self.app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
        self.app.switch_page("pages/09_your_data.py").query_params.update({"trees": "4", **link})
        self.app.run()

    def bring(self, content, name="orchard.csv"):
        self.app.file_uploader[0].set_value((name, content, "text/csv")).run()
        return self

    def set(self, key, value):
        self.app.get_by_key(key).set_value(value).run()
        return self

    def click(self, key):
        self.app.button(key).click().run()
        return self

    def go(self, view):
        self.app.query_params["view"] = view
        self.app.run()
        return self

    def value(self, key):
        return self.app.get_by_key(key).value

    @property
    def upload(self):
        return self.app.session_state["desk"].upload

    @property
    def text(self):
        assert not self.app.exception
        shown = [
            each.value for kind in ("markdown", "caption", "error", "warning") for each in self.app.get(kind)
        ]
        assert frame.APOLOGY not in shown
        return re.sub(r"\\(.)", r"\1", "\n".join(shown)).replace("\u2060", "")


@pytest.fixture(autouse=True)
def no_browser(monkeypatch, no_search_for_components):
    monkeypatch.setattr(frame.bridge, "mount", lambda: None)
    monkeypatch.setattr(frame.bridge, "send", lambda *_, **__: None)
    monkeypatch.setattr(visitors, "_start_watching", lambda: None)


@pytest.fixture
def form():
    return Form().bring(as_csv(orchard()))


def test_the_invitation_states_the_limits_and_offers_a_sample():
    form = Form()
    for fact in ("20 MB", "200,000 rows", "500 columns", "30 classes", "temporary file", "120 seconds"):
        assert fact in form.text
    assert "344 rows × 17 columns" in form.click("sample").text and "Gorman" in form.text
    assert len(form.upload.table.class_names) == 3


def test_every_guess_is_shown_and_a_guessed_target_is_asked_about(form):
    shown = [form.value(f"table_{name}") for name in ("target", "task", "separator", "header")]
    assert shown == ["fruit", "classification", ",", 1] and "Set aside “id”" in form.text
    assert "“fruit” is only a guess" in form.text and "only a guess" not in form.click("confirm").text


def test_every_choice_takes_effect_and_survives_a_trip_to_another_step(form):
    form.set("table_target", "grade").set("table_task", "regression").set("table_left_out", ["soil"])
    upload = form.upload
    assert upload.column_names == ("id", "girth", "height", "fruit") and not upload.table.class_names
    assert form.go("errors").go("table").upload is upload
    shown = [form.value(f"table_{name}") for name in ("target", "task", "left_out")]
    assert shown == ["grade", "regression", ["soil"]]


def test_another_sheet_starts_with_fresh_choices():
    form = Form().bring(as_workbook(first=orchard(), second=orchard(60)), "orchard.xlsx")
    form.set("table_left_out", ["id", "girth"]).set("table_target", "soil")
    form.set("table_column", "grade").set("table_type", "text")
    assert "grade = 4" in form.upload.table.feature_names
    table = form.set("table_sheet", "second").upload.table
    assert (table.target_name, len(table.rows), form.value("table_left_out")) == ("fruit", 60, ["id"])
    assert "grade" in table.feature_names


def test_a_refused_file_names_the_cause_and_keeps_the_earlier_table(form):
    upload = form.upload
    causes = {
        b"": "is empty",
        PICTURE: "a picture",
        b"x\n1\n2\n3\n": "only one column",
        as_csv(orchard().assign(fruit="quince")): "only one class",
        as_csv(orchard()) + b"1,2,3,4,5,6,7,8\n" + b"1,clay,3,4,5,medlar\n": "row 92 has 8 values",
        as_csv(orchard().assign(label=[f"c{row % 31}" for row in range(90)])): "the limit is 30",
    }
    for content, cause in causes.items():
        assert cause in form.bring(content, "other.csv").text and form.app.error
        assert form.upload is upload and "orchard.csv" in form.text
    assert not form.set("refused_target", "fruit").app.error
    assert form.upload is not upload and "other.csv" in form.text


def test_mending_a_refused_file_takes_its_error_away():
    form = Form().bring(as_csv(orchard()).replace(b"girth", "girthé".encode("cp1252")))
    assert form.set("table_separator", ";").app.error
    assert not form.set("refused_separator", ",").app.error and len(form.upload.table.rows) == 90


def test_a_refused_change_springs_back(form):
    upload = form.upload
    for name, wanted, kept in [("task", "regression", "classification"), ("separator", ";", ",")]:
        assert "That change was not made" in form.set(f"table_{name}", wanted).text
        assert form.upload is upload and form.value(f"table_{name}") == kept
    assert not form.click("dismiss").app.error


def test_a_code_page_is_chosen_by_how_it_spells_the_files_words():
    form = Form().bring(orchard().replace({"clay": "Plzeň"}).to_csv(index=False).encode("cp1250"))
    assert any(re.search(r"Plzeň.*\(cp1250\)", each) for each in form.app.selectbox("table_encoding").options)
    assert "soil = Plzeň" not in form.upload.table.feature_names
    assert "soil = Plzeň" in form.set("table_encoding", "cp1250").upload.table.feature_names


def test_a_code_for_missing_can_be_declared_and_taken_back():
    frame = orchard()
    frame.loc[::10, "girth"] = -999
    form = Form().bring(as_csv(pd.concat([frame, frame[:5]])))
    assert "may be a code" in form.text and "5 duplicate rows" in form.text
    assert form.set("table_missing", [("girth", -999.0)]).upload.table.rows.X.min() > -9
    assert form.set("table_missing", []).upload.table.rows.X.min() == -999


def test_a_second_file_is_predicted_or_refused_and_the_table_stays(form):
    table = form.go("new_rows").upload.table
    assert "lacks “girth”" in form.bring(as_csv(orchard(9).drop(columns="girth"))).text
    assert len(form.bring(as_csv(orchard(9).drop(columns="fruit"))).upload.new_rows.X) == 9
    assert form.upload.table is table and not form.app.error


def test_a_full_server_refuses_and_keeps_the_table_in_use(form, monkeypatch):
    upload = form.upload
    gc.collect()
    monkeypatch.setattr(BUDGET, "room", BUDGET.held_bytes + ROOM_FOR_FORESTS)
    assert "memory is full" in form.bring(as_csv(orchard(seed=1))).text and form.upload is upload


def test_another_visitor_sees_nothing_of_it(form):
    stranger = Form(dataset="upload")
    assert stranger.upload is None and "orchard" not in stranger.text


@pytest.mark.parametrize("leaving", ["forget", "close the tab"])
def test_a_table_is_freed_without_the_collector(monkeypatch, leaving):
    gc.disable()
    try:
        form = Form().bring(as_csv(orchard())).set("table_target", "soil").go("errors").go("table")
        loaded = form.app.session_state["desk"].loaded
        parts = [weakref.ref(part) for part in (loaded.upload, loaded.upload.table, loaded.request.file)]
        del loaded
        if leaving == "forget":
            assert "orchard" not in form.click("forget").text
        else:
            files = SimpleNamespace(remove_session_files=lambda session: None)
            server = SimpleNamespace(is_active_session=lambda session: False, uploaded_file_mgr=files)
            visitors.sweep(server)
            assert form.upload, "A tab may come back."
            monkeypatch.setattr(visitors, "patience", lambda: 0)
            visitors.sweep(server)
        assert [part() for part in parts] == [None] * 3
    finally:
        gc.enable()
