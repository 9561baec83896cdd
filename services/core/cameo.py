"""The CAMEO action codes, with their labels and scales.

Labels are from the CAMEO manual (Schrodt and others), scores from GDELT and ICEWS, and categories from PLOVER.
"""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

VISITS = {"042": "043", "043": "042"}
"""To visit and to host are one happening, seen from its two sides."""


class Action(NamedTuple):
    code: str
    label: str
    root: str
    goldstein: float
    """From -10 (most hostile) to 10. A code with no published score takes its parent's."""
    quad_class: int
    """1 verbal cooperation, 2 material cooperation, 3 verbal conflict, 4 material conflict."""
    penta: int
    """Phoenix's five-valued class, in which statements and appeals are 0."""
    plover: str | None


@cache
def actions() -> Mapping[str, Action]:
    """Every code, the twenty two-digit roots included, in order."""
    table: dict[str, Action] = {}
    lines = files(__package__).joinpath("cameo.tsv").read_text(encoding="utf-8").splitlines()
    for code, label, score, quad_class, penta, plover in csv.reader(lines[1:], delimiter="\t"):
        goldstein = float(score) if score else table[code[:-1]].goldstein
        table[code] = Action(code, label, code[:2], goldstein, int(quad_class), int(penta), plover or None)
    return table


def action(code: str) -> Action:
    """A code that CAMEO lacks, such as a user's own subdivision, is described by its nearest parent."""
    table = actions()
    return table.get(code) or table.get(code[:3]) or table[code[:2]]


VIOLENCE = "18"
CONFLICT = ("14", "17", "18", "19", "20")
"""Roots of protest, coercion and violence, which are counted by where they happen rather than by who speaks."""


def family(code: str) -> str:
    """The root, with the three roots of violence as one, since writers tell one attack in the words of any."""
    return min(code[:2], VIOLENCE)
