"""Finds an article's title, labelled fields and text among its paragraphs, in any layout."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .layouts import Layout

COPYRIGHT = re.compile(r"(Copyright|©|\(c\))", re.IGNORECASE)
RIGHTS = re.compile(
    r".*(all rights reserved|alle rechte vorbehalten|tous droits réservés|alle rechten voorbehouden)|distributed by ",
    re.IGNORECASE,
)
NOTICE = re.compile(
    r"(?<![a-z,] )(?:Copyright|©|\([cC]\)):? ?(?:© ?)?\d{4}\b.{0,250}$"
    r"|^(?:Copyright|©) [A-Z].{0,80}(?<![.?!])$|^(?i:all rights reserved|tous droits réservés)\.?$"
)
"""A copyright line at the end of a paragraph, or as all of it."""
TITLE_LINES = 8
"""How far down the first label may be."""
LONGEST_NOTICE = 400


class Sections(NamedTuple):
    heading: list[str]
    """The lines before the first label. Where no label stands above the text, they are its start instead."""
    labels: dict[str, str]
    text: list[str]


def find_sections(lines: list[str], layout: Layout) -> Sections:
    body = next((index for index, line in enumerate(lines) if layout.body.match(line)), None)
    end = _end_of_text(lines, 0 if body is None else body + 1, layout)
    top = range(min(TITLE_LINES, end) if body is None else body)
    first = next((index for index in top if layout.above.match(lines[index])), body)
    if first is None:
        return Sections([], labelled(lines[end:], layout), lines[:end])
    start = body if body is not None else next((i for i in range(first, end) if not layout.above.match(lines[i])), end)
    text = [found[2] if (found := layout.body.match(line)) else line for line in lines[start:end]]
    return Sections(lines[:first], labelled([*lines[first:start], "", *lines[end:]], layout), list(filter(None, text)))


def _end_of_text(lines: list[str], start: int, layout: Layout) -> int:
    """At the first label that ends any text, or at the row of trailing labels that leads up to it or to the end."""
    row = None
    for index in range(start, len(lines)):
        line = lines[index]
        if layout.below.match(line) or (row is not None and index - row == layout.enough):
            return index if row is None else row
        if row is None and layout.trailing.match(line):
            row = index
        elif row is not None and not (layout.any.match(line) or is_notice(line)):
            row = None
    return len(lines) if row is None else row


def labelled(lines: Iterable[str], layout: Layout) -> dict[str, str]:
    """Values by their field, or else by their label in lower case. A line with no label continues the one before."""
    values: dict[str, list[str]] = {}
    name = None
    for line in lines:
        if found := layout.any.fullmatch(line):
            own = re.sub(r"\W", "_", found[1].lower())
            name = next((field for field, labels in layout.fields.items() if labels.fullmatch(found[1])), own)
            values[name] = [found[2]]
        elif not line or COPYRIGHT.match(line):
            name = None
        elif name:
            values[name].append(line)
    return {name: " ".join(parts).strip() for name, parts in values.items()}


def is_notice(line: str) -> bool:
    return len(line) < LONGEST_NOTICE and bool(COPYRIGHT.match(line) or RIGHTS.match(line))


def without_notices(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, (NOTICE.sub("", paragraph).strip() for paragraph in paragraphs)))
