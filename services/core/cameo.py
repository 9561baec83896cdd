"""The CAMEO action codes and the user's own, with their labels and scales.

Labels are from the CAMEO manual (Schrodt and others), scores from GDELT and ICEWS, and categories from PLOVER.
"""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

VISITS = {"042": "043", "043": "042"}
"""To visit and to host are one happening, seen from its two sides."""
OWN_NAME = r"[A-Z0-9][A-Z0-9_]{2,23}"
OWN_MARK, NO_PARENT = ".", "000"
"""An own code is stored after its parent's, as `184.DISPLACE`, so that what goes by CAMEO's digits serves it too."""


class Action(NamedTuple):
    code: str
    label: str
    root: str | None
    """None, like the scales, for an own code that has no parent."""
    goldstein: float | None
    """From -10 (most hostile) to 10. A code with no published score takes its parent's."""
    quad_class: int | None
    """1 verbal cooperation, 2 material cooperation, 3 verbal conflict, 4 material conflict."""
    penta: int | None
    """Phoenix's five-valued class, in which statements and appeals are 0."""
    plover: str | None


class OwnCode(NamedTuple):
    code: str
    label: str
    parent: str | None
    goldstein: float | None
    """None to take the parent's."""

    @property
    def stored(self) -> str:
        return f"{(self.parent or NO_PARENT).ljust(3, '0')}{OWN_MARK}{self.code}"


OwnCodes = Mapping[str, OwnCode]
NO_CODES: OwnCodes = {}


@cache
def actions() -> Mapping[str, Action]:
    """Every code, the twenty two-digit roots included, in order."""
    table: dict[str, Action] = {}
    lines = files(__package__).joinpath("cameo.tsv").read_text(encoding="utf-8").splitlines()
    for code, label, score, quad_class, penta, plover in csv.reader(lines[1:], delimiter="\t"):
        goldstein = float(score) if score else table[code[:-1]].goldstein
        table[code] = Action(code, label, code[:2], goldstein, int(quad_class), int(penta), plover or None)
    return table


def action(code: str, own: OwnCodes = NO_CODES) -> Action:
    """Of a code as it is stored or as it is shown. A subdivision that nobody has defined is described by its parent."""
    table = actions()
    if code in table:
        return table[code]
    code = own[code].stored if code in own else code
    name = shown_code(code)
    parent = table.get(code.partition(OWN_MARK)[0]) or table.get(code[:3]) or table.get(code[:2])
    parent = parent or Action(name, name, None, None, None, None, None)
    if name not in own:
        return parent._replace(code=name)
    goldstein = parent.goldstein if own[name].goldstein is None else own[name].goldstein
    return parent._replace(code=name, label=own[name].label, goldstein=goldstein)


def shown_code(code: str) -> str:
    return code.rpartition(OWN_MARK)[2]


VIOLENCE = "18"
CONFLICT = ("14", "17", "18", "19", "20")
"""Roots of protest, coercion and violence, which are counted by where they happen rather than by who speaks."""


def family(code: str) -> str:
    """The root, with the three roots of violence as one, since writers tell one attack in the words of any."""
    return min(code[:2], VIOLENCE)
