"""A table is read, corrected, kept and forgotten, and stays its owner's."""

import gc
import re
import secrets
import weakref

import pandas as pd
import pytest

from forest_core.runtime.memory import BUDGET, ROOM_FOR_FORESTS
from forest_core.runtime.uploads import offered
from forest_core.runtime.uploads.sessions import SESSIONS
from forest_core.tables.limits import IDLE_MINUTES, IDLE_MINUTES_WHEN_FULL, MAX_BYTES
from tests.orchards import as_csv, as_workbook, orchard

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4


class Tab:
    """Asks as assets/upload/table.js does. `review` is of the table that stands, and `reply` the last."""

    def __init__(self, api):
        self.api, self.token, self.review = api, secrets.token_hex(16), None

    def send(self, content, name="orchard.csv"):
        self.sent = secrets.token_hex(16)
        params = {"token": self.token, "file": self.sent, "name": name}
        return self.api.put("upload/file", params=params, content=content)

    def load(self, file, choices=None, new_rows=None):
        asked = {"file": file, "choices": choices, "newRows": new_rows}
        reply = self.api.ask("PUT", f"upload/table?token={self.token}", json=asked)
        self.reply = reply.json()
        if reply.is_success:
            self.file, self.review = file, self.reply
        return self

    def bring(self, content, name="orchard.csv"):
        self.send(content, name).raise_for_status()
        return self.load(self.sent)

    def choose(self, **changes):
        return self.load(self.file, self.review["choices"] | changes)

    def get(self, path, **settings):
        return self.api.ask(
            "GET", path, params={"token": self.token, "table": self.review["version"]} | settings
        )

    @property
    def upload(self):
        return SESSIONS.upload(self.token, self.review["version"])


def menus(guesses):
    return {menu["key"]: menu for menu in guesses["menus"]}


@pytest.fixture
def tab(api):
    yield Tab(api).bring(as_csv(orchard()))
    SESSIONS.drop_idle(0)


@pytest.fixture
def minutes_pass(monkeypatch):
    now = SESSIONS._clock()
    return lambda minutes: monkeypatch.setattr(SESSIONS, "_clock", lambda: now + 60 * minutes)


def test_the_invitation_states_the_limits_and_offers_a_sample(api):
    small_print = api.ask("GET", "scene/your_data").json()["form"]["data"]["smallPrint"]
    for fact in ("20 MB", "200,000 rows", "500 columns", "30 classes", "10 minutes (2 if"):
        assert fact in small_print
    tab = Tab(api).load("sample")
    assert tab.review["shape"] == "344 rows × 17 columns" and "Gorman" in tab.review["credit"]
    assert len(tab.upload.table.class_names) == 3


def test_every_guess_is_shown_and_a_guessed_target_is_asked_about(tab):
    review = tab.review
    shown = [
        review["target"],
        review["task"],
        *(menus(review)[key]["value"] for key in ("separator", "header")),
    ]
    assert shown == ["fruit", "classification", ",", 1] and "Set aside “id”" in " ".join(review["changes"])
    assert "“fruit” is only a guess" in review["doubt"] and not tab.choose(target="fruit").review["doubt"]


def test_every_choice_takes_effect_and_asking_again_reads_nothing(tab):
    upload = tab.choose(target="grade", task="regression", keep=["id"], drop=["soil"]).upload
    assert upload.column_names == ("id", "girth", "height", "fruit") and not upload.table.class_names
    assert [tab.review[key] for key in ("target", "task", "leftOut")] == ["grade", "regression", ["soil"]]
    assert tab.choose().upload is upload
    assert (
        "grade = 4"
        in tab.choose(target="fruit", task=None, types=[["grade", "text"]]).upload.table.feature_names
    )


def test_a_change_to_the_classs_table_is_one_visitors_alone(api, monkeypatch, tmp_path):
    monkeypatch.setattr(offered, "_tables", {})
    (tmp_path / "ours.csv").write_bytes(as_csv(orchard()))
    offered.offer(tmp_path / "ours.csv", "soil")
    first, second = (Tab(api).load("class_ours") for _ in range(2))
    assert first.upload is second.upload
    assert first.choose(target="height").review["target"] == "height"
    assert second.upload.table.target_name == Tab(api).load("class_ours").review["target"] == "soil"


def test_a_workbook_offers_its_sheets(api):
    tab = Tab(api).bring(as_workbook(first=orchard(), second=orchard(60)), "orchard.xlsx")
    assert [name for name, _ in menus(tab.review)["sheet"]["options"]] == ["first", "second"]
    assert len(tab.choose(sheet="second").upload.table.rows) == 60


def test_a_refused_file_names_the_cause_and_keeps_the_earlier_table(tab):
    upload = tab.upload
    causes = {
        b"": "is empty",
        PICTURE: "a picture",
        b"x\n1\n2\n3\n": "only one column",
        as_csv(orchard().assign(fruit="quince")): "only one class",
        as_csv(orchard()) + b"1,2,3,4,5,6,7,8\n" + b"1,clay,3,4,5,medlar\n": "row 92 has 8 values",
        as_csv(orchard().assign(label=[f"c{row % 31}" for row in range(90)])): "the limit is 30",
    }
    for content, cause in causes.items():
        assert cause in tab.bring(content, "other.csv").reply["error"] and tab.upload is upload
    assert len(SESSIONS.open(tab.token).files) == 3
    assert (
        tab.load(tab.sent, tab.reply["repairs"]["choices"] | {"target": "fruit"}).review["name"]
        == "other.csv"
    )


def test_a_refused_change_offers_the_way_to_mend_it(tab):
    upload = tab.upload
    assert menus(tab.choose(separator=";").reply["repairs"])["separator"]["value"] == ";"
    assert "error" in tab.choose(task="regression").reply and tab.upload is upload


def test_a_code_page_is_chosen_by_how_it_spells_the_files_words(api):
    tab = Tab(api).bring(orchard().replace({"clay": "Plzeň"}).to_csv(index=False).encode("cp1250"))
    assert re.search(r"Plzeň.*\(cp1250\)", dict(menus(tab.review)["encoding"]["options"])["cp1250"])
    assert "soil = Plzeň" not in tab.upload.table.feature_names
    assert "soil = Plzeň" in tab.choose(encoding="cp1250").upload.table.feature_names


def test_a_code_for_missing_can_be_declared_and_taken_back(api):
    frame = orchard()
    frame.loc[::10, "girth"] = -999
    tab = Tab(api).bring(as_csv(pd.concat([frame, frame[:5]])))
    said = " ".join(tab.review["warnings"] + tab.review["changes"])
    assert "may be a code" in said and "5 duplicate rows" in said and tab.review["codes"] == [["girth", -999]]
    assert tab.choose(missing=[["girth", -999]]).upload.table.rows.X.min() > -9
    assert tab.choose(missing=[]).upload.table.rows.X.min() == -999


def test_a_second_file_is_predicted_or_refused_and_the_table_stays(tab):
    table = tab.upload.table
    tab.send(as_csv(orchard(9).drop(columns="girth")))
    assert "lacks “girth”" in tab.load(tab.file, None, tab.sent).reply["error"]
    tab.send(as_csv(orchard(9).drop(columns="fruit")))
    assert tab.load(tab.file, None, tab.sent).upload.table is table
    assert len(tab.get("file/your_data", view="new_rows", download="predictions").text.splitlines()) == 10


def test_a_file_past_the_limit_is_refused_and_holds_no_memory(tab):
    gc.collect()
    held, reply = BUDGET.held_bytes, tab.send(bytes(MAX_BYTES + 1))
    assert (reply.status_code, BUDGET.held_bytes) == (413, held) and "20 MB" in reply.json()["error"]


def test_a_full_server_keeps_a_table_in_use_and_drops_an_idle_one(tab, api, monkeypatch, minutes_pass):
    gc.collect()
    monkeypatch.setattr(BUDGET, "room", BUDGET.held_bytes + ROOM_FOR_FORESTS)
    other, content = Tab(api), as_csv(orchard(seed=1))
    reply = other.send(content)
    assert reply.status_code == 503 and "memory is full" in reply.json()["error"] and tab.upload
    minutes_pass(IDLE_MINUTES_WHEN_FULL + 0.5)
    assert other.send(content).is_success and tab.upload is None


def test_a_tables_scenes_need_its_token_and_no_other_data_stand_in(tab, api):
    settings = {"dataset": "upload", "trees": 4}
    own = tab.get("scene/playground", **settings)
    assert "girth" in own.text and own.headers["cache-control"] == "private, no-store"
    assert tab.get("scene/playground", **settings, token=secrets.token_hex(16)).status_code == 410
    stranger = api.ask("GET", "scene/playground", params=settings | {"table": tab.review["version"]})
    assert "girth" not in stranger.text and stranger.json()["link"]["dataset"] == "upload"
    assert [picture["kind"] for picture in stranger.json()["pictures"]] == ["notice"]


def test_a_request_for_an_earlier_table_never_gets_the_later_one(tab):
    earlier = tab.review["version"]
    assert tab.choose(target="soil").get("scene/your_data", table=earlier).status_code == 410
    assert tab.load(tab.file).review["version"] == earlier


@pytest.mark.parametrize("leaving", ["forget", "stay away"])
def test_a_table_is_freed_without_the_collector(tab, minutes_pass, leaving):
    gc.disable()
    try:
        assert tab.choose(target="soil").get("scene/your_data", view="errors", trees=4).is_success
        parts = [tab.upload, tab.upload.table, SESSIONS.open(tab.token).files[tab.file]]
        parts = list(map(weakref.ref, parts))
        if leaving == "forget":
            tab.api.delete(f"upload?token={tab.token}")
        else:
            minutes_pass(IDLE_MINUTES - 0.5)
            SESSIONS.drop_idle()
            assert parts[0]()
            minutes_pass(IDLE_MINUTES + 0.5)
            SESSIONS.drop_idle()
        assert [part() for part in parts] == [None] * 3
    finally:
        gc.enable()
