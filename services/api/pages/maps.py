"""A map of where events happened, cut to the part of the world that has them. Units are tenths of a degree."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...query.kinds import Row
from ...query.names.places import place_name

WORLD = (-1700, -780, 1800, 560)
LEAST_WIDTH = 60
ASPECT = 1.7
SHADES = 4
MOST_DOTS = 500
SMALLEST_DOT, LARGEST_DOT, MARKER = 0.004, 0.013, 0.012
"""Radii, as shares of the map's width."""


class Outline(NamedTuple):
    box: tuple[float, ...]
    path: str
    """Empty for a country that is too small to have one. Its box is then a point."""


class Country(NamedTuple):
    code: str
    path: str
    x: float
    y: float
    events: int
    shade: int


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    name: str
    point: str
    """The value of the `point` filter."""
    events: int


@dataclass(frozen=True)
class Map:
    view: str
    squeeze: float
    """How much narrower a degree is than it is tall, at the middle of the map."""
    marker: float
    countries: list[Country]
    scale: list[int]
    """The most events that each shade stands for."""
    dots: list[Dot]
    """The largest first, so that none hides a smaller one."""
    undotted: int
    """How many more places there are than dots."""
    unmapped: int
    """How many events have no country to shade."""


def draw(places: Sequence[Row]) -> Map:
    """From the rows of `by_place`. Every event shades its country, and a town or a region also has a dot."""
    totals: Counter[str] = Counter()
    points: Counter[tuple[float, float]] = Counter()
    names: dict[tuple[float, float], Row] = {}
    for row in places:
        totals[row["place_country"]] += row["events"]
        if row["lat"] is not None:
            points[row["lat"], row["lon"]] += row["events"]
            names.setdefault((row["lat"], row["lon"]), row)
    mapped = {code: count for code, count in totals.items() if code in _outlines()}
    dotted = points.most_common(MOST_DOTS)
    boxes = [*(_outlines()[code].box for code in mapped), *((lon * 10, lat * -10) * 2 for (lat, lon), _ in dotted)]
    view, squeeze = _view(boxes or [WORLD])
    scale = _scale(max(mapped.values(), default=0))

    def country(code: str, outline: Outline) -> Country:
        events, (x, y) = mapped.get(code, 0), outline.box[:2]
        return Country(code, outline.path, x * squeeze, y, events, bisect_left(scale, events) + 1)

    def dot(lat: float, lon: float, events: int) -> Dot:
        radius = view[2] * (SMALLEST_DOT + (LARGEST_DOT - SMALLEST_DOT) * math.sqrt(events / max(dotted[0][1], 9)))
        name = place_name(names[lat, lon]["place"], names[lat, lon]["place_country"])
        return Dot(lon * 10 * squeeze, lat * -10, radius, name, f"{lat},{lon}", events)

    return Map(
        view=" ".join(f"{value:.1f}" for value in view),
        squeeze=squeeze,
        marker=view[2] * MARKER,
        countries=[country(code, outline) for code, outline in _outlines().items() if outline.path or code in mapped],
        scale=scale,
        dots=[dot(*point, events) for point, events in dotted],
        undotted=len(points) - len(dotted),
        unmapped=totals.total() - sum(mapped.values()),
    )


def _view(boxes: Sequence[Sequence[float]]) -> tuple[tuple[float, float, float, float], float]:
    """The left, top, width and height that hold all the boxes, and the squeeze."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    squeeze = round(max(math.cos(math.radians((top + bottom) / 20)), 0.55) * (0.85 if right - left > 1800 else 1), 4)
    width = max((right - left) * squeeze, (bottom - top) * ASPECT, LEAST_WIDTH) * 1.1
    return (((left + right) * squeeze - width) / 2, (top + bottom - width / ASPECT) / 2, width, width / ASPECT), squeeze


def _scale(most: int) -> list[int]:
    """Steps that widen, so that one country with most of the events does not leave all the others alike."""
    return [math.ceil(most * (shade / SHADES) ** 2) for shade in range(1, SHADES + 1)]


@cache
def _outlines() -> Mapping[str, Outline]:
    lines = files(__package__).joinpath("outlines.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {code: Outline(tuple(map(float, box.split())), "".join(path)) for code, box, *path in rows}
