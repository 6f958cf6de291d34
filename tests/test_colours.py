"""The palette on both themes, and under the three common kinds of colour blindness."""

import tomllib
from itertools import combinations

import numpy as np
import pytest

from forest_core.charts import style
from tests.driving import ROOT

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.01182, 0.04294, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.3039],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
THEMES = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]
IDEAS = [
    "FOREST",
    "TREE",
    "IN_BAG",
    "OUT_OF_BAG",
    "AMBIGUITY",
    "VARIANCE",
    "CORRELATION",
    "BIAS",
    "NOISE",
    "WRONG",
]
OPPOSITES = [
    (style.RIGHT, style.WRONG),
    (style.IN_BAG, style.OUT_OF_BAG),
    (style.FOREST, style.TREE),
    (style.VARIANCE, style.BIAS),
]
CLEARLY_APART = 15
"""In CIELAB, where about 2 is just noticeable."""


def linear(colour):
    levels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


def cielab(colour, vision):
    shares = TO_XYZ @ np.clip(VISIONS[vision] @ linear(colour), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(*colours):
    darker, lighter = sorted(TO_XYZ[1] @ linear(colour) + 0.05 for colour in colours)
    return lighter / darker


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_mark_stands_out_from_the_page(theme):
    colours = [*(getattr(style, idea) for idea in IDEAS), *style.CLASS_COLOURS]
    assert [each for each in colours if contrast(each, THEMES[theme]["backgroundColor"]) < 3] == []


def test_white_numbers_can_be_read_on_their_discs():
    assert min(contrast("#ffffff", style.WRONG), contrast("#ffffff", style.IN_BAG)) >= 4.5


@pytest.mark.parametrize("vision", VISIONS)
def test_classes_and_opposites_stay_apart(vision):
    pairs = [*combinations(style.CLASS_COLOURS, 2), *OPPOSITES]
    gaps = {pair: np.linalg.norm(cielab(pair[0], vision) - cielab(pair[1], vision)) for pair in pairs}
    assert {pair: gap for pair, gap in gaps.items() if gap < CLEARLY_APART} == {}


@pytest.mark.parametrize("vision", VISIONS)
def test_the_scale_of_values_gets_lighter_all_the_way(vision):
    assert np.diff([cielab(colour, vision)[0] for colour in style.VALUE_COLOURS]).min() > 0
