"""The routes as a stranger meets them. Uploads have a file of their own."""

import json
import random
import threading
from base64 import b64encode
from dataclasses import replace

import pytest

from forest_core.charts.describing import described
from forest_core.classroom.course import FRAME_SETTINGS, all_steps, pages, step_named
from forest_core.runtime import jobs
from forest_core.runtime.progress import paced
from forest_core.ui import static
from forest_core.ui.routes import http, scenes
from tests.driving import ROOT
from tests.scenes import Visit

TOKEN = "ab" * 16
RECORD = (ROOT / "tests/classroom/samples/record-1.json").read_bytes()


@pytest.fixture
def scripted(monkeypatch, request):
    """Gives a step of this test's own a script, and returns the address of its scene."""

    def with_script(script):
        step = replace(step_named("playground/boundary"), slug=request.node.name, script=script)
        monkeypatch.setitem(pages()["playground"].steps, step.slug, step)
        return f"scene/playground?view={step.slug}"

    return with_script


@pytest.mark.parametrize("page", pages())
def test_every_page_has_a_scene_that_no_cache_may_keep(api, page):
    reply = api.ask("GET", f"scene/{page}")
    assert reply.json()["step"] == next(iter(pages()[page].steps.values())).name
    assert (reply.json()["release"], reply.headers["cache-control"]) == (
        static.release(),
        "private, no-store",
    )


def test_a_scene_is_its_steps_own_with_or_without_gzip(api):
    visit = Visit("ambiguity", view="average", trees=37, seed=5)
    for encoding in "gzip", "identity":
        reply = api.ask(
            "GET", "scene/ambiguity?view=average&trees=37&seed=5", headers={"Accept-Encoding": encoding}
        )
        assert reply.headers.get("content-encoding", "identity") == encoding
        assert (reply.json()["link"], reply.json()["pictures"][0]["alt"]) == (
            visit.scene.link,
            described(visit.charts[0]),
        )


def test_a_step_runs_once_for_any_order_or_frame_and_not_for_a_cached_prefetch(api, scripted):
    runs = []
    address = scripted(runs.append)
    assert api.get(f"{address}&a=1&b=2&prefetch=cached").status_code == 204 and not runs
    for query in "a=1&b=2&prefetch=idle", "b=2&a=1&present=true", "a=1&b=2&prefetch=cached":
        assert api.ask("GET", f"{address}&{query}").status_code == 200
    assert len(runs) == 1
    assert api.ask("GET", f"{address}&a=1&b=3").status_code == 200 and len(runs) == 2


def test_long_work_answers_202_with_its_progress_and_its_early_scene(api, scripted, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_WAIT", 0.05)
    may_finish, runs = threading.Event(), []

    def script(stage):
        runs.append(stage)
        for picture in paced(["rough", "sharp"], "Sharpening"):
            stage.show(picture)
            assert picture == "rough" or may_finish.wait(60)

    address = scripted(script)
    while (reply := api.get(address)).json()["progress"] != [0.5, "Sharpening"]:
        pass
    assert reply.status_code == 202 and "rough" in reply.json()["scene"]["pictures"][0]["html"]
    may_finish.set()
    assert "sharp" in api.ask("GET", address).json()["pictures"][0]["html"] and len(runs) == 1


def test_a_fault_of_ours_is_an_apology_and_its_traceback_goes_to_the_log(api, scripted, caplog):
    reply = api.ask("GET", scripted(lambda _: 1 / 0))
    assert (reply.status_code, reply.json()) == (500, {"error": http.APOLOGY})
    assert "ZeroDivisionError" in caplog.text


def test_a_server_with_too_many_jobs_says_so_and_still_serves_what_it_has(api, scripted, monkeypatch):
    api.ask("GET", "scene/course")
    monkeypatch.setattr(jobs, "MOST_JOBS", 0)
    reply = api.get(scripted(print))
    assert reply.status_code == 503 and "too much to do" in reply.json()["error"]
    assert api.get("scene/course").status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "scene/nowhere", None, 404, "no such page"),
        ("GET", "scene/tree/cut", None, 404, "no such page"),
        ("GET", "scene/tree?x=" + "1" * 8000, None, 414, "8,000 characters"),
        ("GET", "scene/tree?prefetch=all", None, 400, "prefetch"),
        ("GET", "scene/tree?token=1", None, 400, "32 hexadecimal"),
        ("GET", f"scene/playground?dataset=upload&token={TOKEN}", None, 410, "no longer has your table"),
        ("GET", "file/tree?chart=2", None, 404, "no such file"),
        ("GET", "file/tree?chart=-1", None, 404, "no such file"),
        ("GET", "file/tree?download=nothing", None, 404, "no such file"),
        (
            "GET",
            "file/teach?view=demo&download=download_notes&root=javascript:x/",
            None,
            400,
            "app's address",
        ),
        ("GET", "qr", None, 400, "no link"),
        ("GET", "qr?link=" + "a" * 2901, None, 400, "too long for a QR code"),
        ("GET", "assets/older/app/main.js", None, 404, "has been updated"),
        ("GET", f"assets/{static.release()}/%2e%2e/app.py", None, 404, "no such file"),
        ("PUT", "room/BCDF", b"[1]", 400, "JSON object"),
        ("PUT", "room/BCDF", b"[" * 3000, 400, "JSON object"),
        ("PUT", "room/BCDF", b" " * 4001, 413, "4 KB"),
        ("PUT", "room/BCDF", b"{}", 400, "token"),
        ("PUT", "room/BCDF", b'{"order": "put", "link": "tree?view=cut"}', 400, "no Predict"),
        (
            "PUT",
            "room/oops",
            b'{"order": "open", "secret": "%s"}' % TOKEN.encode(),
            400,
            "four of the letters",
        ),
        ("PUT", "record", b"%PDF", 400, "not a Forest Lab record"),
        ("PUT", "record", b" " * 500_001, 400, "limit is 500 KB"),
        ("PUT", "record", b" " * 600_000, 413, "500 KB"),
        ("PUT", "hand_ins", b'{"files": [["a", "*"]]}', 400, "Base64"),
        ("PUT", "hand_ins", b'{"files": 3}', 400, "Base64"),
        ("PUT", "upload/file", b"x", 400, "token"),
        ("PUT", f"upload/table?token={TOKEN}", b"{}", 400, "name its files"),
        ("PUT", f"upload/table?token={TOKEN}", b'{"file": "gone"}', 410, "no longer has your file"),
        ("DELETE", "upload?token=x", None, 400, "token"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_clear_error(api, method, path, body, status, cause):
    reply = api.ask(method, path, content=body)
    assert reply.status_code == status and cause in reply.json()["error"]


def test_a_body_that_declares_no_length_is_bounded_as_it_arrives(api):
    assert api.put("room/BCDF", content=iter([b" " * 3000] * 3)).status_code == 413


def test_no_jumble_of_json_is_taken_for_a_fault_of_ours(api):
    rng = random.Random(0)
    values = [
        None,
        True,
        -1,
        1.5,
        2**63,
        "",
        "a",
        "é\0",
        [],
        [[]],
        [["a", 1]],
        [["Sex", "date"]],
        {},
        {"a": []},
    ]
    teacher = {"secret": TOKEN, "order": "open", "simulating": True, "screen": "grow", "link": "", "seen": 0}
    phone = {"token": TOKEN, "cuts": [[1, 0, 50]], "seen": 0}
    table = {"file": "sample", "choices": None, "newRows": None}
    choices = api.ask("PUT", f"upload/table?token={TOKEN}", json=table).json()["choices"]

    def jumbled(message):
        return message | {rng.choice(list(message)): rng.choice(values)}

    for _ in range(100):
        order = {"order": rng.choice(["open", "show", "simulate", "reveal", "put"])}
        for path, body in [
            ("room/ZZZZ", jumbled(teacher | order)),
            ("room/ZZZZ", jumbled(phone)),
            (f"upload/table?token={TOKEN}", jumbled(table)),
            (f"upload/table?token={TOKEN}", table | {"choices": jumbled(choices)}),
            ("record", jumbled(json.loads(RECORD))),
        ]:
            assert api.ask("PUT", path, json=body).status_code < 500, body


def test_a_download_comes_as_a_named_file(api):
    reply = api.ask("GET", "file/teach?view=lab&seed=8&download=download_lab_sheet&root=https://a.example/")
    assert reply.headers["content-disposition"] == 'attachment; filename="forest-lab-lab-sheet-seed-8.html"'
    assert "https://a.example/tree?view=stop" in reply.text


def test_the_sample_hand_in_is_marked_and_its_homework_is_not_rewritten(api):
    book = api.put("hand_ins", json={"files": [["zoe.json", b64encode(RECORD).decode()]]}).json()["book"]
    assert [key for key, _ in book["questions"]] == ["1", "2", "2.1", "2.2", "2.3", "3"]
    assert api.put("record", content=RECORD).json()["homework"] == json.loads(RECORD)["homework"]


def test_a_script_may_be_kept_for_good_because_any_change_gives_it_another_address(api, monkeypatch):
    reply = api.get(static.url("app/main.js").removeprefix("api/"))
    assert reply.content == (ROOT / "assets/app/main.js").read_bytes()
    assert "immutable" in reply.headers["cache-control"]
    files = static.files() | {"app/state.js": b""}
    monkeypatch.setattr(static, "files", lambda: files)
    assert static.release.__wrapped__() != static.release()


def test_the_browser_and_the_server_agree_on_the_parameters_that_are_no_settings():
    assert f'"{" ".join(FRAME_SETTINGS)}"' in static.files()["app/address.js"].decode()
    assert json.dumps(scenes.RESERVED) in static.files()["app/client.js"].decode()
    keys = {key for step in all_steps() for key in step.link({})}
    assert not keys & {*FRAME_SETTINGS, *scenes.RESERVED, "root", "view"}
