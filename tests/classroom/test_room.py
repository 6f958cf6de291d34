"""A room through its messages, as phones and a projector send them."""

import json
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from types import SimpleNamespace

import pytest

from forest_core.classroom.marking import predicting_steps
from forest_core.classroom.room.room import MOST_PLAYERS, SIMULATED
from forest_core.classroom.room.rooms import (
    CODE_LETTERS,
    DESERTED_SECONDS,
    HOURS,
    MOST_BYTES,
    MOST_ROOMS,
    Rooms,
)
from forest_core.errors import InputError
from forest_core.ui.routes.rooms import guess_of
from tests.driving import ROOT
from tests.scenes import Visit, at_preset

SECRET = "5ec2e7" + "0" * 26
GUESS = {
    "question": "Which?",
    "options": [["up", "Up"], ["down", "Down"]],
    "usually": "down",
    "outcome": "down",
    "why": "Gravity.",
}
ONE_CUT = [[1, 0, 50]]


def key(number):
    return f"{number:032x}"


def code_of(secret):
    return "".join(CODE_LETTERS[int(digit, 16)] for digit in secret[0] + secret[-3:])


class Hall:
    def __init__(self, simulating=False):
        self.clock = SimpleNamespace(now=0)
        self.rooms = Rooms(lambda _: deepcopy(GUESS), lambda: self.clock.now)
        self.code = code_of(SECRET)
        self.teacher(order="open")
        self.teacher(order="simulate", simulating=simulating)

    def teacher(self, **message):
        return self.rooms.from_teacher(
            {"secret": SECRET, "code": code_of(message.get("secret", SECRET))} | message
        )

    def show(self, screen):
        return self.teacher(order="show", screen=screen)

    def phone(self, number, **message):
        return self.rooms.from_phone({"code": self.code, "token": key(number)} | message)

    def open_another(self, number):
        return self.teacher(secret=key(number), order="open")


@pytest.fixture
def hall():
    return Hall()


def test_a_forest_from_joining_to_the_result(hall):
    names = [hall.phone(number)["name"] for number in range(3)]
    assert [player["name"] for player in hall.teacher()["players"]] == names
    hall.show("grow")
    bags = [hall.phone(number)["bag"] for number in range(3)]
    assert len(set(map(tuple, bags))) == 3 and {sum(bag) for bag in bags} == {len(bags[0])}
    for number in (2, 0):
        hall.phone(number, cuts=[[1, 0, 30 + 20 * number]])
    shown = hall.show("result")
    assert [tree["name"] for tree in shown["trees"]] == [names[2], names[0]]
    assert shown["trees"][0]["leaves"] == hall.phone(2)["leaves"]
    assert [leaf[:4] for leaf in hall.phone(2)["leaves"]] == [[0, 0, 70, 100], [70, 0, 100, 100]]
    assert hall.phone(2)["score"]["yours"] == shown["trees"][0]["error"]
    assert hall.phone(1)["score"]["yours"] is None
    assert shown["score"]["leftOut"] == pytest.approx((bags[0] + bags[2]).count(0) / (2 * len(bags[0])))


def test_a_message_sent_twice_does_nothing_twice(hall):
    assert hall.teacher(order="open")["code"] == hall.code
    hall.show("grow")
    planted = hall.phone(0, cuts=ONE_CUT)
    assert hall.phone(0, cuts=[[1, 1, 20]]) == planted == hall.phone(0)
    shown = hall.teacher()
    assert (shown["phones"], len(shown["trees"])) == (1, 1)
    assert hall.teacher(seen=shown["version"]) is None
    hall.phone(1)
    assert hall.teacher(seen=shown["version"])["phones"] == 2
    assert hall.phone(0, seen=planted["cue"]) is None
    hall.show("result")
    assert hall.phone(0, seen=planted["cue"])["screen"] == "result"


@pytest.mark.parametrize(
    "message",
    [
        *({"cuts": cuts} for cuts in (None, "1,0,50", [], {}, [[1, 0]], [[1, 0, 50.5]], [[1, True, 50]])),
        *({"cuts": [cut]} for cut in ([2, 0, 50], [1, 2, 50], [1, -1, 50], [1, 0, 0], [1, 0, 100])),
        {"cuts": [[1, 0, 50], [1, 1, 50]]},
        {"cuts": [[1, 0, 50], [2, 0, 60]]},
        {"cuts": [[2**depth, 0, 90 - depth] for depth in range(7)]},
        *({"token": token} for token in ("", "<b>", 7, "a" * 10_000)),
        {"code": ["BCDF"]},
    ],
    ids=lambda message: str(message)[:40],
)
def test_a_bad_tree_is_refused_and_leaves_no_trace(hall, message):
    hall.show("grow")
    with pytest.raises(InputError):
        hall.phone(0, **{"cuts": ONE_CUT} | message)
    assert hall.teacher()["trees"] == []


def test_a_late_tree_is_told_so(hall):
    hall.show("result")
    with pytest.raises(InputError, match="closed before"):
        hall.phone(0, cuts=ONE_CUT)


def test_only_the_secret_controls_a_room_and_no_screen_holds_a_key(hall):
    hall.phone(7, name="Mallory", order="close")
    assert hall.teacher(secret=key(7), code=hall.code, order="close") == {"screen": "gone"}
    assert hall.teacher(secret=key(7), code=hall.code, order="open") == {"screen": "taken"}
    for screen in ("grow", "result", "question", "join"):
        text = json.dumps([hall.show(screen), hall.phone(7)])
        assert hall.code in text and not any(word in text for word in (SECRET, key(7), "Mallory"))
    with pytest.raises(InputError, match="no such screen"):
        hall.show("<b>")


def test_a_question_is_tallied_and_its_answer_kept_back_until_the_reveal(hall):
    hall.teacher(order="put", link="a?view=b")
    for number, choice in [(0, "up"), (1, "up"), (2, "down"), (1, "down")]:
        hall.phone(number, link="a?view=b", choice=choice)
    assert hall.teacher()["poll"]["tally"] == [1, 2] and hall.phone(0)["poll"]["chosen"] == 0
    assert not {"outcome", "usually", "why"} & {*hall.teacher()["poll"], *hall.phone(0)["poll"]}
    for link, choice, cause in [("a?view=b", "<b>", "not one of"), ("a?view=b&seed=1", "up", "closed")]:
        with pytest.raises(InputError, match=cause):
            hall.phone(0, link=link, choice=choice)
    hall.teacher(order="reveal")
    assert hall.phone(0)["poll"]["outcome"] == "down"
    with pytest.raises(InputError, match="closed"):
        hall.phone(0, link="a?view=b", choice="down")


def test_every_predict_of_the_course_can_be_put():
    written = sum(file.read_text("utf-8").count("stage.guess(") for file in ROOT.glob("forest_core/**/*.py"))
    assert len(predicting_steps()) == written > 10, "A step must call stage.guess itself, and once."
    guess, own = guess_of("tree?view=stop"), at_preset("tree/stop").scene.guess
    assert ([slug for slug, _ in guess["options"]], guess["outcome"]) == (list(own.options), own.outcome)
    for link in "tree?view=cut", "nowhere", "tree?view=stop&dataset=upload":
        with pytest.raises(InputError, match="no Predict"):
            guess_of(link)


def test_a_question_is_put_on_its_links_settings():
    guess = guess_of("random_forest?view=trade&dataset=friedman1&seed=0&trees=50")
    assert "3 of the 10 features" in guess["question"] and guess["outcome"] == "higher"
    assert (
        "8 of the 64"
        in guess_of("random_forest?view=trade&dataset=digits&max_features=8&trees=5")["question"]
    )


def test_simulated_players_are_labelled_and_leave_with_their_trees():
    hall = Hall(simulating=True)
    hall.show("grow")
    hall.phone(0, cuts=ONE_CUT)
    assert 1 < len(hall.teacher()["trees"]) < len(SIMULATED)
    human, *others = hall.show("result")["trees"]
    assert len(others) == len(SIMULATED) and not human["simulated"]
    assert all(tree["simulated"] and tree["name"].startswith("Simulated") for tree in others)
    alone = hall.teacher(order="simulate", simulating=False)
    assert alone["trees"] == [human] and alone["score"]["vote"] == human["error"]


def test_a_code_is_read_as_people_type_it_and_the_scene_knows_no_room(hall):
    typed = f" {hall.code[:2].lower()}-{hall.code[2:]} "
    assert hall.phone(0, code=typed)["code"] == Visit("room", code=typed).link["code"] == hall.code
    assert hall.phone(0, code="AEIO") == {"screen": "gone"}
    assert Visit("room", code="<b>" * 99).link["code"] == "B" * 8


def test_a_room_ends_when_it_is_closed_or_old(hall):
    hall.clock.now = HOURS * 3600 - 1
    assert hall.phone(0)["screen"] == "join"
    hall.clock.now += 1
    assert hall.phone(0) == hall.teacher() == {"screen": "gone"}
    hall.code = hall.teacher(order="open")["code"]
    assert hall.phone(0)["screen"] == "join"
    hall.teacher(order="close")
    assert hall.phone(0) == {"screen": "gone"}


def test_a_full_server_gives_up_a_deserted_rehearsal_but_never_a_class(hall):
    hall.phone(0), hall.phone(1)
    for number in range(1, MOST_ROOMS):
        hall.clock.now += 1
        hall.open_another(number)
    with pytest.raises(InputError, match=f"All {MOST_ROOMS} rooms"):
        hall.open_another(99)
    hall.clock.now += DESERTED_SECONDS
    assert hall.open_another(99)["screen"] == hall.teacher()["screen"] == "join"
    assert [hall.teacher(secret=key(number))["screen"] for number in (1, 2)] == ["gone", "join"]


def test_a_full_room_has_no_name_twice_and_keeps_to_its_share_of_the_bytes():
    hall = Hall(simulating=True)
    with ThreadPoolExecutor(4) as phones:
        assert len({each["name"] for each in phones.map(hall.phone, range(MOST_PLAYERS))}) == MOST_PLAYERS
    hall.show("grow")
    for player in range(MOST_PLAYERS):
        hall.phone(player, cuts=[[2**i, 0, 90 - i] for i in range(6)])
    assert len(hall.show("result")["trees"]) == MOST_PLAYERS + len(SIMULATED)
    hall.teacher(order="put", link="a?view=b")
    for player in range(MOST_PLAYERS):
        hall.phone(player, link="a?view=b", choice="up")
    with pytest.raises(InputError, match="room is full"):
        hall.phone(MOST_PLAYERS)
    pickled = pickle.dumps(hall.rooms._rooms[hall.code])
    tracemalloc.start()
    copy, (held, _) = pickle.loads(pickled), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(copy.players) == MOST_PLAYERS and held < MOST_BYTES / MOST_ROOMS
