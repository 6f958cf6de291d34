"""What the projector and a phone are told. Neither ever holds a secret, a token or an unrevealed answer."""

from typing import Any

import numpy as np

from forest_core.classroom.room import scoring
from forest_core.classroom.room.plane import MOST_CUTS
from forest_core.classroom.room.room import SIMULATED, Poll, Room
from forest_core.classroom.room.trees import unpacked
from forest_core.numbers import difference

Json = dict[str, Any]


def projector(room: Room) -> Json:
    shown = _common(room) | {"version": room.version, "phones": len(room.players)}
    if room.screen == "join":
        return shown | {"players": [_player(room, player) for player in room.everyone]}
    if room.screen == "question":
        return shown | {"poll": room.poll and _question(room.poll) | _tally(room.poll)}
    score = room.score()
    trees = [
        _player(room, player) | {"leaves": unpacked(room.trees[player]), "error": error}
        for player, error in (score.errors.items() if score else ())
    ]
    return shown | {"rows": _rows(room), "trees": trees, "score": score and _score(room, score)}


def phone(room: Room, player: int) -> Json:
    shown, poll = _common(room) | {"name": room.name(player), "cue": room.cue}, room.poll
    if room.screen == "question" and poll:
        return shown | {"poll": _question(poll) | {"chosen": poll.choices.get(player)}}
    if room.screen not in ("grow", "result"):
        return shown
    tree = room.trees.get(player)
    shown |= {"rows": _rows(room), "bag": room.plane.bag(player).tolist()}
    shown |= {"mostCuts": MOST_CUTS, "leaves": tree and unpacked(tree)}
    if room.screen == "result" and (score := room.score()):
        shown["score"] = {"vote": score.vote, "average": score.average, "yours": score.errors.get(player)}
    return shown


def _common(room: Room) -> Json:
    simulated = len(SIMULATED) * room.simulating
    return {"code": room.code, "screen": room.screen, "simulated": simulated}


def _player(room: Room, player: int) -> Json:
    return {"name": room.name(player), "simulated": player in SIMULATED}


def _rows(room: Room) -> list[list[float]]:
    return np.column_stack([room.plane.train.X.round(2), room.plane.train.y]).tolist()


def _score(room: Room, score: scoring.Score) -> Json:
    return {
        "vote": score.vote,
        "average": score.average,
        "testRows": len(room.plane.test),
        "verdict": scoring.verdict(score),
        "meaning": scoring.MEANING if score.gain.sign > 0 else "",
        "terms": difference(score.average, score.squared.ambiguity),
        "leftOut": score.left_out,
        "outOfBag": scoring.out_of_bag_reading(score),
    }


def _question(poll: Poll) -> Json:
    keys = ("question", "options", "outcome", "why") if poll.revealed else ("question", "options")
    return {"link": poll.link, "revealed": poll.revealed} | {key: poll.guess[key] for key in keys}


def _tally(poll: Poll) -> Json:
    choices = list(poll.choices.values())
    return {"tally": [choices.count(place) for place in range(len(poll.slugs))]}
