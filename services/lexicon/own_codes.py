"""Reads `codes.tsv`, in which users define event types of their own."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..core.cameo import OWN_NAME, OwnCode, actions
from .lines import Problem, read_lines

COLUMNS = ("code", "label", "parent", "score")
LONGEST_LABEL = 200


def read_own_codes(paths: Iterable[Path], problems: list[Problem]) -> dict[str, OwnCode]:
    """By code. A first line may name the columns. A dirty line is reported, and costs nothing else."""
    found: dict[str, OwnCode] = {}
    for path in paths:
        columns: Iterable[str] = COLUMNS
        for at, line in enumerate(read_lines(path)):
            cells = [cell.strip(' "') for cell in line.text.split("\t")]
            if at == 0 and {"code", "label"} <= set(names := [cell.lower() for cell in cells]):
                columns = [name.replace("goldstein", "score") for name in names]
                continue
            try:
                own = _own_code(dict(zip(columns, cells, strict=False)), found)
                found[own.code] = own
            except ValueError as error:
                problems.append(line.problem(f"{error}; the line is skipped"))
    return found


def _own_code(cells: Mapping[str, str], earlier: Mapping[str, OwnCode]) -> OwnCode:
    code, label, parent, score = (cells.get(name, "") for name in COLUMNS)
    code, parent = code.upper(), parent.upper()
    if not 0 < len(label) <= LONGEST_LABEL or not label.isprintable():
        raise ValueError(f"a line is a code, a tab and a label of at most {LONGEST_LABEL} characters")
    if not re.fullmatch(OWN_NAME, code):
        raise ValueError(f"{code[:30]} is no code: write 3 to 24 letters, digits or underscores")
    if code in actions() or code in earlier:
        raise ValueError(f"{code} is defined already, {'above' if code in earlier else 'by CAMEO'}")
    if parent in earlier:
        return OwnCode(code, label, earlier[parent].parent, _score(score) if score else earlier[parent].goldstein)
    return OwnCode(code, label, _parent(code, parent), _score(score) if score else None)


def _parent(code: str, parent: str) -> str | None:
    """A code of digits that extends one of CAMEO's needs no other parent."""
    if not parent:
        return next((start for start in (code[:3], code[:2]) if code.isdecimal() and start in actions()), None)
    if parent not in actions():
        raise ValueError(f"its parent {parent[:30]} is neither a CAMEO code, with any leading zero, nor defined above")
    return parent


def _score(text: str) -> float:
    if not re.fullmatch(r"[-+]?(10([.,]0*)?|[0-9]([.,][0-9]*)?)", text):
        raise ValueError(f"its score {text[:30]} is not a number from -10 to 10")
    return float(text.replace(",", "."))
