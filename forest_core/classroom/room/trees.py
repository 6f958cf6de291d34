"""A tree that is grown by hand. assets/room/tree.js follows the same rules, so cutting needs no server."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.classroom.room.plane import MOST_CUTS, SIDE, Plane
from forest_core.data.dataset import Rows
from forest_core.errors import InputError
from forest_core.theory.gini import split_impurity

GLANCES = 6
"""How many places a simulated player tries for each cut."""


class Cut(NamedTuple):
    box: int
    """The whole plane is box 1, and a cut parts box n into 2n below it and 2n + 1 above."""
    feature: int
    place: int


class Leaf(NamedTuple):
    low: tuple[int, ...]
    high: tuple[int, ...]
    answer: int


class Sapling:
    """A tree while it grows."""

    def __init__(self, rows: Rows, bag: Ints) -> None:
        self.X = rows.X
        self.draws = np.eye(2, dtype=int)[rows.y] * bag[:, None]
        self.leaves = {1: self._leaf((0, 0), (SIDE, SIDE), tie=0)}

    def holds(self, low: Sequence[int], high: Sequence[int]) -> Ints:
        """(rows, classes): how often each row is in the bag and in this box."""
        return self.draws * ((low <= self.X) & (high > self.X)).all(axis=1, keepdims=True)

    def cut(self, box: int, feature: int, place: int) -> None:
        leaf = self.leaves.get(box)
        if leaf is None or feature not in (0, 1):
            raise InputError("That tree cuts a box or a feature that is not there.")
        if not leaf.low[feature] < place < leaf.high[feature]:
            raise InputError("That tree has a cut outside its box.")
        del self.leaves[box]
        self.leaves[2 * box] = self._leaf(leaf.low, _moved(leaf.high, feature, place), leaf.answer)
        self.leaves[2 * box + 1] = self._leaf(_moved(leaf.low, feature, place), leaf.high, leaf.answer)

    def _leaf(self, low: tuple[int, ...], high: tuple[int, ...], tie: int) -> Leaf:
        """A box answers with its commoner class. With a tie, or no rows, it keeps its parent's answer."""
        blue, orange = self.holds(low, high).sum(axis=0)
        return Leaf(low, high, tie if blue == orange else int(orange > blue))

    def packed(self) -> bytes:
        """All that a room keeps of a tree. Five bytes a leaf: left, bottom, right, top and answer."""
        return bytes(each for low, high, answer in self.leaves.values() for each in (*low, *high, answer))


def _moved(corner: tuple[int, ...], feature: int, place: int) -> tuple[int, ...]:
    return (*corner[:feature], place, *corner[feature + 1 :])


def checked_cuts(sent: Any) -> list[Cut]:
    if not isinstance(sent, list) or not 1 <= len(sent) <= MOST_CUTS:
        raise InputError(f"A tree has from 1 to {MOST_CUTS} cuts.")
    if not all(isinstance(cut, list) and list(map(type, cut)) == [int] * 3 for cut in sent):
        raise InputError("A cut is three whole numbers.")
    return [Cut(*cut) for cut in sent]


def unpacked(tree: bytes) -> list[list[int]]:
    return [list(tree[start : start + 5]) for start in range(0, len(tree), 5)]


def answers(tree: bytes, X: Floats) -> Ints:
    """Paint the tree on the plane's cells, and read off the cell of each row."""
    cells = np.zeros((SIDE, SIDE), np.uint8)
    for left, bottom, right, top, answer in unpacked(tree):
        cells[left:right, bottom:top] = answer
    return cells[tuple(X.T.astype(int))]


def rough_cuts(plane: Plane, player: int) -> list[Cut]:
    """A simulated player: take the box with most mistakes, glance at a few cuts, and keep the best."""
    sapling, rng, cuts = Sapling(plane.train, plane.bag(player)), plane.luck(player, "cuts"), []
    for _ in range(MOST_CUTS):
        held = {box: sapling.holds(leaf.low, leaf.high) for box, leaf in sapling.leaves.items()}
        roomy = [box for box, (low, high, _) in sapling.leaves.items() if min(np.subtract(high, low)) > 1]
        box = max(roomy, key=lambda box: (held[box].sum(axis=0).min(), held[box].sum()))
        low, high, _ = sapling.leaves[box]
        features = rng.integers(2, size=GLANCES)
        places = rng.integers(np.take(low, features) + 1, np.take(high, features))
        below = (sapling.X[:, features] < places).T @ held[box]
        best = split_impurity(below, held[box].sum(axis=0) - below).argmin() if held[box].any() else 0
        cuts.append(Cut(box, int(features[best]), int(places[best])))
        sapling.cut(*cuts[-1])
    return cuts
