"""Reads judged validation sheets back, and counts their answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...core.errors import InputError
from ...formats.columns import plain_name
from ..sheets import cell_text, read_rows, yes_or_no

REPORT_STRATA = ("verbal cooperation", "material cooperation", "verbal conflict", "material conflict", "own types")
"""By quad class. The last is for the user's own event types that have none."""
EVENT_STRATA = tuple(f"events of {stratum}" for stratum in REPORT_STRATA)
SENTENCE_STRATA = ("parsed sentences", "other sentences")
"""Events are missed mostly among those that the gate let through."""
STRATA = REPORT_STRATA + EVENT_STRATA + SENTENCE_STRATA
ASPECTS = ("actors_right", "code_right", "date_right", "place_right", "toll_right", "duplicate")
QUESTIONS = ("answer", *ASPECTS)
NEEDED = ("item", "answer", "stratum")
_LABEL = re.compile(rf"({'|'.join(STRATA)}) \(([1-9][0-9]{{0,14}}) in all\)")


@dataclass
class Tally:
    size: int
    """How many there are in the database."""
    yes: float = 0
    judged: int = 0
    blank: int = 0


@dataclass
class Judged:
    """The answers of one judge or more to one sheet."""

    judges: int = 0
    sizes: dict[str, int] = field(default_factory=dict)
    strata: dict[str, str] = field(default_factory=dict)
    """By item."""
    answers: dict[tuple[str, str], list[bool]] = field(default_factory=dict)
    """By item and question."""
    draw: str = ""

    def tallies(self, question: str = "answer") -> dict[str, Tally]:
        """By stratum. An item has the answer of most of its judges, and counts half where they are split evenly."""
        tallies = {stratum: Tally(size) for stratum, size in self.sizes.items()}
        for item, stratum in self.strata.items():
            given, tally = self.answers.get((item, question), []), tallies[stratum]
            tally.judged += bool(given)
            tally.blank += not given
            tally.yes += 0.5 if given and 2 * sum(given) == len(given) else 2 * sum(given) > len(given)
        return tallies


def stratum_label(stratum: str, size: int) -> str:
    """The size travels in text, which no spreadsheet rounds or respells, so that a sheet needs no database."""
    return f"{stratum} ({size} in all)"


def read_sheets(paths: Sequence[Path]) -> Judged:
    """Each is one judge's copy of the same sheet."""
    judged = Judged()
    for at, path in enumerate(paths):
        if path.resolve() in map(Path.resolve, paths[:at]):
            raise InputError(f"{path} is given twice. A judge always agrees with themselves.")
        _add_sheet(judged, path)
    return judged


def _add_sheet(judged: Judged, path: Path) -> None:
    rows = read_rows(path, set(NEEDED).issubset)
    if rows is None:
        raise InputError(
            f"{path} has no columns {', '.join(NEEDED)}. Give a sheet from `eventmill validate sheet`, as XLSX or CSV."
        )
    items: set[str] = set()
    answered = 0
    for number, row in rows.items():
        if sum(bool(cell_text(cell)) for cell in row.values()) > 1:  # One cell alone is a remark.
            try:
                answered += _add_row(judged, row, items)
            except ValueError as error:
                raise InputError(f"{path}, row {number}: {error}") from None
    if not answered:
        raise InputError(f"{path} has no answers yet. Write yes or no in its `answer` column, and save it.")
    if any(tally.judged + tally.blank > tally.size for tally in judged.tallies().values()):
        raise InputError(f"{path} has more items than their stratum holds, so some are from another sheet.")
    judged.judges += 1


def _add_row(judged: Judged, row: Mapping[str, Any], items: set[str]) -> int:
    """Returns how many of its questions are answered."""
    named = {plain_name(name): cell_text(cell) for name, cell in row.items()}
    item, stratum, draw = (named.get(name, "") for name in ("item", "stratum", "draw"))
    if not (label := _LABEL.fullmatch(stratum.lower())):
        raise ValueError(f"the stratum is {stratum[:60]!r}, which `validate sheet` did not write. Put it back.")
    judged.draw, size = judged.draw or draw, int(label[2])
    known = judged.strata.setdefault(item, label[1]), judged.sizes.setdefault(label[1], size)
    if item in items or known != (label[1], size) or draw not in ("", judged.draw):
        raise ValueError(f"item {item} is there twice, or is from another sheet. Score only copies of one together.")
    items.add(item)
    given = {question: text for question in QUESTIONS if (text := named.get(plain_name(question)))}
    for question, text in given.items():
        if (answer := yes_or_no(text)) is None:
            raise ValueError(f"the {question} is {text[:60]!r}. Write yes or no, or leave it empty.")
        judged.answers.setdefault((item, question), []).append(answer)
    return len(given)
