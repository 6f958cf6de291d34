"""The rooms of this process, and the messages that reach them."""

import re
import secrets
import threading
from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any, TypeVar

from forest_core.classroom.room import screens
from forest_core.classroom.room.plane import Plane
from forest_core.classroom.room.room import Poll, Room
from forest_core.classroom.room.screens import Json
from forest_core.classroom.room.trees import checked_cuts
from forest_core.errors import InputError

MOST_ROOMS = 20
MOST_BYTES = 5 * 2**20
"""What all the rooms hold together, if every one is full and has grown its forest."""
HOURS = 4
DESERTED_SECONDS = 600
"""If its teacher has been away this long, a room with no class in it gives way to a new one."""
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""With no vowels a code spells no word, and none can be taken for a digit."""

_KEY = re.compile("[0-9a-f]{32}")
Kind = TypeVar("Kind")
Message = Mapping[str, Any]


class Rooms:
    """`guess_of` gives the Predict of the scene that a link leads to."""

    def __init__(self, guess_of: Callable[[str], Json], clock: Callable[[], float] = monotonic) -> None:
        self._guess_of, self._clock = guess_of, clock
        self._rooms: dict[str, Room] = {}
        self._lock = threading.Lock()

    def from_phone(self, message: Message) -> Json | None:
        """Join, or carry on. The message may bring a tree or an answer. None means that nothing is new."""
        token, code = _key(message, "token"), tidy_code(_part(message, "code", str))
        with self._lock:
            if not (room := self._open_rooms().get(code)):
                return {"screen": "gone"}
            player = room.join(token)
            if "cuts" in message:
                room.plant(player, checked_cuts(message["cuts"]))
            elif "choice" in message:
                room.choose(player, _part(message, "link", str), _part(message, "choice", str))
            elif message.get("seen") == room.cue:
                return None
            return screens.phone(room, player)

    def from_teacher(self, message: Message) -> Json | None:
        """The browser picks the code, so that a proxy can route by it from the first message.

        None means that the projector has seen all there is.
        """
        secret, code, order = _key(message, "secret"), _part(message, "code", str), message.get("order")
        # A step's experiment can take seconds, for which no phone should wait.
        poll = self._poll(message) if order == "put" and self._room_of(code, secret) else None
        with self._lock:
            room = self._room_of(code, secret)
            if not room and order == "open":
                if code in self._open_rooms():
                    return {"screen": "taken"}
                room = self._open(code, secret)
            if room and order == "close":
                del self._rooms[room.code]
            if not room or order == "close":
                return {"screen": "gone"}
            room.teacher_seen = self._clock()
            match order:
                case "show":
                    room.show(_part(message, "screen", str))
                case "simulate":
                    room.simulate(_part(message, "simulating", bool))
                case "put":
                    room.put(poll)
                case "reveal":
                    room.reveal()
            if order:
                room.version, room.cue = room.version + 1, room.cue + 1
            else:
                room.let_simulated_play(2)
            return None if message.get("seen") == room.version else screens.projector(room)

    def _poll(self, message: Message) -> Poll | None:
        link = _part(message, "link", str)
        return Poll(link, self._guess_of(link)) if link else None

    def _open_rooms(self) -> dict[str, Room]:
        since = self._clock() - HOURS * 3600
        return {code: room for code, room in self._rooms.copy().items() if room.opened > since}

    def _room_of(self, code: str, secret: str) -> Room | None:
        room = self._open_rooms().get(code)
        return room if room and secrets.compare_digest(room.secret, secret) else None

    def _open(self, code: str, secret: str) -> Room:
        if not re.fullmatch(f"[{CODE_LETTERS}]{{4}}", code):
            raise InputError(f"A room's code is four of the letters {CODE_LETTERS}.")
        self._rooms, now = self._open_rooms(), self._clock()
        if len(self._rooms) == MOST_ROOMS:
            # A rehearsal has one phone at most.
            trials = [room for room in self._rooms.values() if len(room.players) <= 1]
            oldest = min(trials, key=lambda room: room.teacher_seen, default=None)
            if not oldest or now - oldest.teacher_seen < DESERTED_SECONDS:
                raise InputError(
                    f"All {MOST_ROOMS} rooms of this server are in use. Try again later, or run Forest Lab "
                    "on your own computer."
                )
            del self._rooms[oldest.code]
        self._rooms[code] = Room(code, secret, Plane.drawn(secrets.randbits(32)), now, now)
        return self._rooms[code]


def tidy_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", typed[:40].upper())[:8]


def _part(message: Message, name: str, kind: type[Kind]) -> Kind:
    if type(message.get(name)) is not kind:
        raise InputError(f"The room cannot read this message's {name}. Reload the page.")
    return message[name]


def _key(message: Message, name: str) -> str:
    """The browser makes up its own secret or token, so that a message that is sent twice opens one room."""
    if not _KEY.fullmatch(key := _part(message, name, str)):
        raise InputError(f"The room cannot read this message's {name}. Reload the page.")
    return key
