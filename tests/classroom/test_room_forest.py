"""What a room reports of its trees, against plain loops, and whether its problem carries the lesson."""

import numpy as np
import pytest

from forest_core.classroom.room import scoring
from forest_core.classroom.room.plane import N_ROWS, Plane
from forest_core.classroom.room.trees import Sapling, answers, rough_cuts, unpacked
from forest_core.data.dataset import Rows
from tests.scenes import SEEDS, Visit


def simulated_trees(plane, players):
    trees = {}
    for player in range(players):
        sapling = Sapling(plane.train, plane.bag(player))
        for cut in rough_cuts(plane, player):
            sapling.cut(*cut)
        trees[player] = sapling.packed()
    return trees


def answer(tree, row):
    (found,) = (
        leaf[4] for leaf in unpacked(tree) if leaf[0] < row[0] < leaf[2] and leaf[1] < row[1] < leaf[3]
    )
    return found


def miss(votes, label):
    right = votes.count(label)
    return 0.5 if 2 * right == len(votes) else float(2 * right < len(votes))


def test_every_figure_agrees_with_plain_loops():
    plane = Plane.drawn(3)
    trees = simulated_trees(plane, 4)
    score = scoring.scored(plane, trees)
    votes = [[answer(tree, row) for tree in trees.values()] for row in plane.test.X]
    said, y = np.array(votes), plane.test.y
    assert list(score.errors.values()) == pytest.approx((said != y[:, None]).mean(axis=0))
    assert score.average == pytest.approx(np.mean(list(score.errors.values())))
    assert score.vote == pytest.approx(np.mean(list(map(miss, votes, y))))
    assert score.squared.ensemble_error == pytest.approx(np.mean((said.mean(axis=1) - y) ** 2))
    assert score.squared.ambiguity == pytest.approx(said.var(axis=1).mean())

    juries = [
        [answer(tree, row) for player, tree in trees.items() if not plane.bag(player)[i]]
        for i, row in enumerate(plane.train.X)
    ]
    misses = [miss(jury, label) for jury, label in zip(juries, plane.train.y, strict=True) if jury]
    assert score.judged == len(misses) < N_ROWS
    assert score.out_of_bag_error == pytest.approx(np.mean(misses))
    assert score.left_out == pytest.approx(sum(map(len, juries)) / (4 * N_ROWS))
    assert f"36.6%. Each of {len(misses)} rows" in scoring.out_of_bag_reading(score)


def test_a_leaf_counts_repeats_and_a_tie_keeps_its_parents_answer():
    rows = Rows(np.array([[10.5, 5], [20.5, 5], [30.5, 5], [60.5, 5], [70.5, 5]]), np.array([0, 0, 1, 0, 1]))
    sapling = Sapling(rows, np.array([1, 1, 3, 1, 1]))
    for cut in [(1, 0, 50), (2, 0, 25), (3, 1, 50)]:
        sapling.cut(*cut)
    assert {box: leaf.answer for box, leaf in sapling.leaves.items()} == {4: 0, 5: 1, 6: 1, 7: 1}


@pytest.mark.parametrize("players", [5, 20])
def test_a_vote_of_rough_trees_nearly_always_beats_their_average(players):
    scores = [scoring.scored(plane, simulated_trees(plane, players)) for plane in map(Plane.drawn, SEEDS)]
    assert sum(scoring.verdict(score).startswith("The vote beat") for score in scores) >= len(SEEDS) - 1


def test_the_vote_wins_because_the_trees_are_wrong_in_different_places():
    """Move all the trees' mistakes onto the same rows, and most of the gain is gone."""
    for plane in map(Plane.drawn, SEEDS):
        wrong = np.array([answers(tree, plane.test.X) for tree in simulated_trees(plane, 21).values()])
        wrong = wrong != plane.test.y
        scattered, stacked = (np.mean(each.mean(axis=0) > 0.5) for each in (wrong, np.sort(wrong, axis=1)))
        assert wrong.mean() - scattered > 2 * abs(wrong.mean() - stacked)


def test_alone_a_visitor_cuts_and_is_then_told_what_the_vote_did():
    first = Visit("room", alone=True, seed=3)
    seat = first.scene.pictures[0].data["seat"]
    assert seat["bag"] == Plane.drawn(3).bag(0).tolist() and not first.sentence
    result = first.move(cuts="1-0-50_2-1-25_3-1-75")
    (yours, *others), score = (result.scene.pictures[0].data["room"][part] for part in ("trees", "score"))
    assert [leaf[:4] for leaf in yours["leaves"]][::3] == [[0, 0, 50, 25], [50, 75, 100, 100]]
    assert len(others) == 20 and score["average"] == pytest.approx(
        np.mean([t["error"] for t in [yours, *others]])
    )
    assert f"**{yours['error']:.1%}**" in result.sentence and f"**{score['vote']:.1%}**" in result.sentence
    assert scoring.MEANING in result.text and not result.scene.changed
    assert "outside its box" in first.move(cuts="1-0-0").text
    assert first.move(cuts="<b>").link == first.link


def halves(cut, left, right):
    return bytes([0, 0, cut, 100, left, cut, 0, 100, 100, right])


def test_the_words_follow_what_happened_when_the_vote_loses():
    plane = Plane.drawn(0)
    good, bad, rough = halves(50, 1, 0), halves(50, 0, 1), halves(10, 1, 0)
    lost, won, same, single = (
        scoring.scored(plane, dict(enumerate(trees)))
        for trees in ([bad, bad, good], [good, good, rough], [good, good], [good])
    )
    assert lost.vote > lost.average and scoring.verdict(lost).startswith("The vote lost")
    assert "and 1 of the 3 trees" in scoring.verdict(won)
    assert "too close to call" in scoring.verdict(same) and "One tree" in scoring.verdict(single)
