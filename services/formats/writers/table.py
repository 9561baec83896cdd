"""What every writer is given."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any

import msgspec

Row = dict[str, Any]

BATCH = 2_000
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
"""How a cell begins that a spreadsheet would run."""
HARMLESS = re.compile(r"-[0-9]+(?:\.[0-9]+)?|---[A-Z0-9]*")
"""A negative number, or the code of an actor whose country is unknown."""


@dataclass(frozen=True)
class Table:
    kind: str
    fields: list[str]
    rows: Iterable[Row]
    notes: list[str] = field(default_factory=list)
    """A writer adds here what its format could not hold."""
    withheld: list[str] = field(default_factory=list)
    """What the user asked to leave out."""


def batches(rows: Iterable[Row], size: int = BATCH) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


def flat(value: Any) -> Any:
    """A list or a dict as JSON, so that it fits one cell."""
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list | tuple) else value


def flat_column(batch: Iterable[Row], name: str) -> list[Any]:
    column = list(map(itemgetter(name), batch))
    sample = next((value for value in column if value is not None), None)
    return column if flat(sample) is sample else list(map(flat, column))


def defuse(text: str) -> str:
    """With an apostrophe in front, a spreadsheet shows a formula and does not run it."""
    return f"'{text}" if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text
