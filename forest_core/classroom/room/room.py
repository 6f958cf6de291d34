"""One room: who is in it, what is on the projector, and the trees and guesses so far."""

from dataclasses import dataclass, field
from typing import Any

from forest_core.classroom.room.plane import Plane
from forest_core.classroom.room.scoring import Score, scored
from forest_core.classroom.room.trees import Cut, Sapling, rough_cuts
from forest_core.errors import InputError

MOST_PLAYERS = 300
SIMULATED = range(MOST_PLAYERS, MOST_PLAYERS + 20)
"""The numbers of the simulated players."""
SCREENS = ("join", "grow", "result", "question")

# The two lengths share no factor, so counting through both at once gives 19 x 17 different names.
_MANNERS = "Bold Brave Bright Calm Clever Eager Gentle Happy Jolly Keen Kind Lively Lucky Merry Nimble Noble "
_MANNERS += "Sunny Swift Wise"
_TREES = "Alder Aspen Beech Birch Cedar Elm Fir Hazel Larch Maple Oak Olive Palm Pine Rowan Spruce Willow"


@dataclass
class Poll:
    link: str
    """The step and its settings, relative to the app."""
    guess: dict[str, Any]
    """The Predict of that scene."""
    choices: dict[int, int] = field(default_factory=dict)
    revealed: bool = False

    @property
    def slugs(self) -> list[str]:
        return [slug for slug, _ in self.guess["options"]]


@dataclass
class Room:
    code: str
    secret: str
    plane: Plane
    opened: float
    teacher_seen: float
    players: dict[str, int] = field(default_factory=dict)
    """Each phone's token, and its player's number."""
    simulating: bool = False
    screen: str = "join"
    trees: dict[int, bytes] = field(default_factory=dict)
    """By player, in the order of their arrival."""
    last_score: Score | None = None
    poll: Poll | None = None
    version: int = 0
    """Counts the changes, so that a projector is sent nothing twice."""
    cue: int = 0
    """Counts the teacher's orders, which are all that a phone has to hear of."""

    @property
    def everyone(self) -> list[int]:
        return [*self.players.values(), *(SIMULATED if self.simulating else ())]

    def name(self, player: int) -> str:
        if player in SIMULATED:
            return f"Simulated {SIMULATED.index(player) + 1}"
        place = self.plane.seed + player
        return " ".join(words[place % len(words)] for words in (_MANNERS.split(), _TREES.split()))

    def score(self) -> Score | None:
        if self.trees and not self.last_score:
            self.last_score = scored(self.plane, self.trees)
        return self.last_score

    # What a phone can do. A message may arrive twice, so doing any of these again changes nothing.

    def join(self, token: str) -> int:
        if token not in self.players:
            if len(self.players) == MOST_PLAYERS:
                raise InputError(
                    f"This room is full: it has {MOST_PLAYERS} places. Share a neighbour's phone."
                )
            self.players[token] = len(self.players)
            self.version += 1
        return self.players[token]

    def plant(self, player: int, cuts: list[Cut]) -> None:
        """One tree each. A second try, after seeing its test error, would make that error too hopeful."""
        if self.screen != "grow":
            raise InputError("The forest closed before your tree arrived.")
        if player not in self.trees:
            sapling = Sapling(self.plane.train, self.plane.bag(player))
            for cut in cuts:
                sapling.cut(*cut)
            self.trees[player], self.last_score = sapling.packed(), None
            self.version += 1

    def choose(self, player: int, link: str, slug: str) -> None:
        poll = self.poll
        if not poll or (self.screen, poll.link, poll.revealed) != ("question", link, False):
            raise InputError("That question closed before your answer arrived.")
        if slug not in poll.slugs:
            raise InputError("That is not one of the answers.")
        poll.choices[player] = poll.slugs.index(slug)
        self.version += 1

    # What only the teacher can do.

    def show(self, screen: str) -> None:
        if screen not in SCREENS:
            raise InputError("A room has no such screen.")
        self.let_simulated_play(len(SIMULATED))
        self.screen = screen

    def put(self, poll: Poll | None) -> None:
        self.show("question")
        self.poll = poll

    def reveal(self) -> None:
        self.let_simulated_play(len(SIMULATED))
        if self.poll:
            self.poll.revealed = True

    def simulate(self, simulating: bool) -> None:
        """Simulated players who leave take their trees and their answers with them."""
        self.simulating = simulating
        for player in () if simulating else SIMULATED:
            self.trees.pop(player, None)
            self.last_score = None
            if self.poll:
                self.poll.choices.pop(player, None)

    def let_simulated_play(self, how_many: int) -> None:
        """They cut roughly, and answer a question at random."""
        players, poll = SIMULATED if self.simulating else (), self.poll
        if self.screen == "grow":
            for player in [each for each in players if each not in self.trees][:how_many]:
                self.plant(player, rough_cuts(self.plane, player))
        elif self.screen == "question" and poll and not poll.revealed:
            for player in [each for each in players if each not in poll.choices][:how_many]:
                self.choose(
                    player, poll.link, self.plane.luck(player, poll.guess["question"]).choice(poll.slugs)
                )
