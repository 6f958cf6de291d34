"""One tree, drawn from the root down, with its rows and the path of one point if those are wanted."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import digits, style, tree_words
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Branch, Chart, Series, Spec, with_gaps
from forest_core.data.dataset import Dataset, Rows
from forest_core.model.trees import Tree
from forest_core.theory.nodes import Tally, tally
from forest_core.wording import counted

LABELLED_LEVELS = 3
MOST_ANSWERS = 18
"""A longer path has only some of its questions listed, and the chart says so."""
_SMALL_TYPE, _LARGEST_TYPE = 0.87, 1.13
_LETTERS_ACROSS, _LINES_DOWN = 59, 11
"""The room for the splits' labels on the tightest screen."""
_FEWEST_LETTERS = 7
_WIDEST_STREAM = 0.15
"""As a share of the chart's width."""

Places = dict[int, tuple[float, int]]
"""Each node on show, with its place across and its depth."""


@dataclass
class _Diagram(Chart):
    """Its labels stand side by side, so their type shrinks in a crowded tree, and grows little in a hall."""

    type_size: float = 1.0

    def layout_for(self, font_scale: float = 1.0, height_scale: float = 1.0) -> Spec:
        layout = super().layout_for(self.type_size * min(font_scale, _LARGEST_TYPE), height_scale)
        layout["title"]["font"]["size"] = style.FONT_SIZE * font_scale + 1
        return layout


def path_to_leaf(tree: Tree, point: Floats) -> list[int]:
    """The nodes that a point visits, from the root to its leaf."""
    path = [0]
    while (feature := tree.feature[path[-1]]) >= 0:
        side = tree.left if point[feature] <= tree.threshold[path[-1]] else tree.right
        path.append(int(side[path[-1]]))
    return path


def tree_chart(
    tree: Tree,
    data: Dataset,
    *,
    title: str,
    depth: int = LABELLED_LEVELS,
    point: Floats | None = None,
    train: Rows | None = None,
) -> Chart:
    """Branches below `depth` are folded, except on the path of `point`. Each node counts its `train` rows.

    The nodes carry their questions, unless a long path needs the room to list its own.
    """
    path = [] if point is None else path_to_leaf(tree, point)
    places, n_leaves = _lay_out(tree, depth, set(path)), _leaves_below(tree)
    counts = None if train is None else tally(tree, train)
    across, deepest = np.max(list(places.values()), axis=0)
    opened = [node for node in places if tree.left[node] in places]
    folded = [node for node in places if tree.feature[node] >= 0 and tree.left[node] not in places]
    leaves = [node for node in places if tree.feature[node] < 0]
    is_listed, levels = bool(path) and deepest > LABELLED_LEVELS, max(deepest, 1)
    key = "left: yes, right: no" + (", △: leaves not drawn" if folded else "")
    under_leaves = 0.34 if counts and data.n_classes else 0.2
    above, below = (0.5, 0.5) if is_listed else (0.13 * levels, under_leaves * levels)
    chart = _Diagram(
        title,
        Axis(key, -0.55, across + 0.55, ticks={}, grid=False),
        Axis("", levels + below, -above, ticks={}, grid=False),
        f"A tree with {counted(n_leaves[0] - 1, 'split')}, drawn from the top down.",
        type_size=1 if deepest < LABELLED_LEVELS else _SMALL_TYPE,
    )
    edges = [(node, side[node]) for node in opened for side in (tree.left, tree.right)]
    if counts:
        _draw_streams(chart, tree, data, places, counts, opened)
        edges = [(node, child) for node, child in edges if counts.n_rows[child] < counts.n_rows[0] / 30]
    _draw_edges(chart, places, edges, style.TREE, 1.2)
    _draw_edges(chart, places, pairwise(path), style.INK, 2.5)

    def mark(name: str, nodes: list[int], texts: list[str], **marker: object) -> None:
        x, y = np.reshape([places[node] for node in nodes], (-1, 2)).T
        if counts:
            details = (tree_words.rows_in_full(counts, data, node) for node in nodes)
            texts = [*map("<br>".join, zip(texts, details, strict=True))]
        chart.add(x=x, y=y, mode="markers", marker=marker, name=name, hovertext=texts, hoverinfo="text")
        chart.series.append(Series(name, x, y, np.array([text.replace("<br>", "; ") for text in texts])))

    size = float(np.clip((160 if is_listed else 240) / (across + 1), 5, 14))
    questions = [" ".join(tree_words.question(tree, data, node)) for node in opened]
    mark("split", opened, questions, color=style.TREE, size=4)
    hidden = [f"{n_leaves[node]:,} leaves" for node in folded]
    mark("folded branch", folded, hidden, color=style.TREE, size=size, symbol="triangle-up-open")
    answers = [tree_words.answer(data, tree.value[node]) for node in leaves]
    sizes = [17 if node in path else size for node in leaves]
    mark("leaf", leaves, answers, size=sizes, opacity=1, **_leaf_look(data, tree.value[leaves]))

    texts = dict(zip([*opened, *folded, *leaves], [*questions, *hidden, *answers], strict=True))

    def branch(node: int, reply: str = "") -> Branch:
        what = "Leaf: " if node in leaves else "Not drawn: " if node in folded else ""
        rows = f" ({tree_words.rows_in_full(counts, data, node).replace('<br>', '; ')})" if counts else ""
        text = f"{reply}{what}{texts[node]}{rows}{', on the path of the chosen point' * (node in path)}"
        sides = (("Yes. ", tree.left[node]), ("No. ", tree.right[node])) if node in opened else ()
        return Branch(style.as_text(text), [branch(child, answer) for answer, child in sides])

    chart.outline = [branch(0)]
    if opened:
        chart.alt += f" Its first question is: {questions[opened.index(0)]}"
    if path:
        said = answers[leaves.index(path[-1])]
        chart.alt += f" After {counted(len(path) - 1, 'question')}, it says {said} at the chosen point."
    if is_listed:
        _list_answers(chart, tree, data, path, counts)
    else:
        _label_nodes(chart, tree, data, places, path, counts)
    return chart


def asked_pixels_chart(tree: Tree, digit: Floats) -> Chart:
    """A digit, with the pixels that the tree asks about numbered in the order of its questions."""
    asked = tree.feature[path_to_leaf(tree, digit)[:-1]]
    alt = f"A handwritten digit. The tree asks {counted(len(asked), 'question')} about its pixels."
    title = "The digit, and the pixels asked about"
    chart = digits.pixels_chart(digit, style.TREE, top=digits.DARKEST, title=title, alt=alt)
    pixels, turns = np.unique(asked, return_index=True)
    y, x = np.divmod(pixels, digits.SIDE)
    disc = {"size": 24, "color": style.PAPER, "line": {"color": style.INK, "width": 2}}
    texts = [str(turn + 1) for turn in turns]
    chart.add(x=x, y=y, text=texts, mode="markers+text", marker=disc, name="asked", hoverinfo="skip")
    return chart


def _lay_out(tree: Tree, depth: int, path: set[int]) -> Places:
    """The tips stand side by side, and each split midway above its two children."""
    shown, pending = [], [(0, 0)]
    while pending:
        node, level = pending.pop()
        opened = tree.feature[node] >= 0 and (level < depth or node in path)
        shown.append((node, level, opened))
        if opened:
            pending += [(int(tree.left[node]), level + 1), (int(tree.right[node]), level + 1)]
    places: Places = {}
    slots = count()
    for node, level, opened in reversed(shown):
        x = (places[tree.left[node]][0] + places[tree.right[node]][0]) / 2 if opened else next(slots)
        places[node] = x, level
    return places


def _leaves_below(tree: Tree) -> Ints:
    counts = np.ones(len(tree.feature), int)
    for node in np.flatnonzero(tree.feature >= 0)[::-1]:
        counts[node] = counts[tree.left[node]] + counts[tree.right[node]]
    return counts


def _curve(start: tuple[float, float], end: tuple[float, float]) -> Floats:
    """(points, 2): it leaves straight down, and arrives straight down."""
    along = np.linspace(0, 1, 13)
    return np.array(start) + np.subtract(end, start) * np.column_stack([along**2 * (3 - 2 * along), along])


def _joined(pieces: Iterable[Floats]) -> Spec:
    x, y = with_gaps(pieces).astype(np.float32)
    return {"x": x, "y": y, "hoverinfo": "skip"}


def _draw_edges(
    chart: Chart, places: Places, edges: Iterable[tuple[int, int]], colour: str, width: float
) -> None:
    curves = (_curve(places[parent], places[child]) for parent, child in edges)
    chart.add(**_joined(curves), mode="lines", line={"color": colour, "width": width})


def _draw_streams(
    chart: Chart, tree: Tree, data: Dataset, places: Places, counts: Tally, opened: list[int]
) -> None:
    """The rows flow down the tree, in a stripe for each class. A stream is as wide as its rows are many."""
    rows = counts.totals if data.n_classes else counts.n_rows[:, None]
    widths = rows * _WIDEST_STREAM * (chart.x.high - chart.x.low) / counts.n_rows[0]
    starts = widths.cumsum(axis=1) - widths - widths.sum(axis=1, keepdims=True) / 2
    for code, (width, start) in enumerate(zip(widths.T, starts.T, strict=True)):
        outlines = []
        for node in opened:
            (x, level), left, right = places[node], tree.left[node], tree.right[node]
            for child, taken in ((left, 0), (right, width[left])):
                # Deep in a large tree, most streams are thinner than the line that stands in for them.
                if rows[child, code] > counts.n_rows[0] / 400:
                    bank = _curve(
                        (x + start[node] + taken, level), (places[child][0] + start[child], level + 1)
                    )
                    outlines.append(np.vstack([bank, bank[::-1] + np.array([width[child], 0])]))
        colour = style.class_colour(code) if data.n_classes else style.IN_BAG
        chart.add(**_joined(outlines), mode="none", fill="toself", fillcolor=style.pale(colour, 0.45))


def _leaf_look(data: Dataset, values: Floats) -> dict[str, object]:
    rim = {"line": {"color": style.PAPER, "width": 0.7}}
    if not data.n_classes:
        low, high = data.target_range
        scale = list(zip(np.linspace(0, 1, len(style.VALUE_COLOURS)), style.VALUE_COLOURS, strict=True))
        return rim | {"color": values[:, 0], "cmin": low, "cmax": high, "colorscale": scale}
    winners = values.argmax(axis=1)
    return rim | {"color": [*map(style.class_colour, winners)], "symbol": [*map(style.class_shape, winners)]}


def _rooms(tree: Tree, places: Places, letters_a_tip: float) -> dict[int, int]:
    """How many letters wide each node's label may be. It stays above its own tips, so no two labels meet."""
    spans: dict[int, tuple[float, float]] = {}
    rooms = {}
    for node, (x, _) in places.items():  # Children come before their parents.
        left, right = tree.left[node], tree.right[node]
        first, last = spans[node] = (spans[left][0], spans[right][1]) if left in places else (x, x)
        rooms[node] = round(letters_a_tip * (1 + 2 * min(x - first, last - x)))
    return rooms


def _label_nodes(
    chart: _Diagram, tree: Tree, data: Dataset, places: Places, path: list[int], counts: Tally | None
) -> None:
    """A node that has no room for a label is left to the pointer."""
    deepest, n_leaves = max(1, *(level for _, level in places.values())), _leaves_below(tree)
    letters, most_lines = _LETTERS_ACROSS / chart.type_size, min(4, _LINES_DOWN // deepest)

    def rows(node: int, room: int, most: int) -> list[str]:
        return tree_words.rows_in(counts, data, node, room, most) if counts else []

    for node, room in _rooms(tree, places, letters / (chart.x.high - chart.x.low)).items():
        if tree.left[node] in places:
            lines = tree_words.question(tree, data, node, room - 1) if room > _FEWEST_LETTERS + 3 else []
            if 0 < len(lines) <= most_lines:
                text = "<br>".join(lines + rows(node, room - 1, most_lines - len(lines)))
                chart.note(text, *places[node], bgcolor=style.PAPER, bordercolor=style.TREE)
        elif room >= _FEWEST_LETTERS:
            is_leaf = tree.feature[node] < 0
            name = tree_words.answer(data, tree.value[node], room) if is_leaf else f"{n_leaves[node]:,}"
            # A leaf's answer is its mean already.
            lines = [name, *(rows(node, room, 3) if data.n_classes else rows(node, 0, 1))]
            chart.note("<br>".join(lines), *places[node], yanchor="top", yshift=-8)
    for node, child in pairwise(path):
        middle = np.mean([places[node], places[child]], axis=0)
        chart.note(f"<b>{_reply(tree, node, child)}</b>", *middle, bgcolor=style.PAPER, borderpad=0)


def _reply(tree: Tree, node: int, child: int) -> str:
    return "yes" if child == tree.left[node] else "no"


def _list_answers(chart: Chart, tree: Tree, data: Dataset, path: list[int], counts: Tally | None) -> None:
    """Beside each level: the question that the path meets there, its reply, and the rows that are left."""
    asked = [*pairwise(path)]
    listed = asked[:: ceil(len(asked) / MOST_ANSWERS) or 1]
    questions = {node: " ".join(tree_words.question(tree, data, node, 30)) for node, _ in listed}
    texts = {node: f"{questions[node]} <b>{_reply(tree, node, child)}</b>" for node, child in listed}
    texts[path[-1]] = f"<b>→ {tree_words.answer(data, tree.value[path[-1]])}</b>"
    chart.room_beside = 0.46 * max([14, *map(len, questions.values())]) + 2
    for node, text in texts.items():
        lines = [text, *(tree_words.rows_in(counts, data, node, 24, 1) if counts else [])]
        beside: Spec = {"xref": "paper", "xanchor": "left", "xshift": 5, "align": "left"}
        chart.note("<br>".join(lines), 1, path.index(node), **beside)
    if len(listed) < len(asked):
        only = f"{len(listed)} of its {len(asked)} questions are listed"
        chart.note(only, 1, 0, style.FADED_INK, xref="paper", yref="paper", xanchor="left", yanchor="top")
