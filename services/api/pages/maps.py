"""A map of where events happened, cut to the part of the world that has them. Units are tenths of a degree."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...query.kinds import Row

WORLD = (-1700, -780, 1800, 560)
LEAST_WIDTH = 240
ASPECT = 1.7
SHADES = 4
MOST_DOTS = 500


class Outline(NamedTuple):
    box: tuple[int, ...]
    path: str


class Country(NamedTuple):
    code: str
    path: str
    events: int
    shade: int


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    row: Row


@dataclass(frozen=True)
class Map:
    view: str
    squeeze: float
    """How much narrower a degree is than it is tall, at the middle of the map."""
    countries: list[Country]
    dots: list[Dot]


def draw(places: Sequence[Row]) -> Map:
    """From the rows of `top_places`. Every event shades its country, and a town or a region also has a dot."""
    totals: Counter[str] = Counter()
    for row in places:
        totals[row["place_country"]] += row["events"]
    points = [(row["lon"] * 10, row["lat"] * -10, row) for row in places if row["lat"] is not None][:MOST_DOTS]
    boxes = [_outlines()[code].box for code in totals if code in _outlines()]
    left, top, right, bottom = _around([*boxes, *((x, y, x, y) for x, y, _ in points)] or [WORLD])
    squeeze = max(math.cos(math.radians((top + bottom) / 20)), 0.55) * (0.85 if right - left > 1800 else 1)
    width = max((right - left) * squeeze, (bottom - top) * ASPECT, LEAST_WIDTH) * 1.06
    view = ((left + right) * squeeze - width) / 2, (top + bottom - width / ASPECT) / 2, width, width / ASPECT
    most, largest = max(totals.values(), default=1), max((row["events"] for *_, row in points), default=1)
    return Map(
        " ".join(f"{value:.0f}" for value in view),
        squeeze,
        [
            Country(code, outline.path, totals[code], math.ceil(SHADES * math.sqrt(totals[code] / most)))
            for code, outline in _outlines().items()
        ],
        [
            Dot(x * squeeze, y, width * (0.003 + 0.012 * math.sqrt(row["events"] / largest)), row)
            for x, y, row in points
        ],
    )


def _around(boxes: Sequence[Sequence[float]]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@cache
def _outlines() -> Mapping[str, Outline]:
    lines = files(__package__).joinpath("outlines.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {code: Outline(tuple(map(int, box.split())), path) for code, box, path in rows}
