"""The pages that show sentences: an event with its reports, and an article with those that it gave."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from flask import Blueprint, g, render_template

from ...lexicon.load import verb_lines
from ...query.filters import Filters
from ...query.kinds import Row
from ...query.reading import one_document, one_event, rows
from ...runtime.dictionaries import Choice, remembered
from ..context import current
from ..trying import MOST_CHARACTERS

views = Blueprint("evidence", __name__)

Piece = tuple[str, int | None]
"""Some text, and the number of its sentence if that gave a report."""
_BLANK_LINE = re.compile(r"\n\s*\n")
_CODES = re.compile(r"\[([A-Z0-9_:]+)")


@views.get("/events/<event_id>")
def event(event_id: str) -> str:
    store = current().store
    found = one_event(store, event_id)
    return render_template("event.html", event=found, reports=rows(store, "reports", Filters(event=(found["id"],))))


@views.get("/documents/<key>")
def document(key: str) -> str:
    store = current().store
    found, reports = one_document(store, key), list(rows(store, "reports", keys=[key]))
    return render_template(
        "document.html",
        document=found,
        reports=reports,
        title=marked_paragraphs(found["title"], [report for report in reports if report["sentence_number"] == 0]),
        paragraphs=marked_paragraphs(found["text"], [r for r in reports if r["sentence_number"] or not found["title"]]),
        to_try=f"{found['title']}\n\n{found['text']}".strip()[:MOST_CHARACTERS],
    )


def marked_paragraphs(text: str, reports: Sequence[Row]) -> list[list[Piece]]:
    """The text, whole, cut at blank lines, or at every line if it has none."""
    numbers, at = {}, 0
    for number, sentence in sorted({report["sentence_number"]: report["sentence"] for report in reports}.items()):
        if found := re.compile(r"\s+".join(map(re.escape, sentence.split()))).search(text, at):
            numbers[found.span()], at = number, found.end()
    cuts = sorted({0, len(text), *(offset for span in numbers for offset in span)})
    breaks = _BLANK_LINE if _BLANK_LINE.search(text) else re.compile("\n")
    paragraphs: list[list[Piece]] = [[]]
    for start, end in pairwise(cuts):
        number = numbers.get((start, end))
        first, *others = breaks.split(text[start:end]) if number is None else [text[start:end]]
        paragraphs[-1].append((first, number))
        paragraphs += ([(other, None)] for other in others)
    return [pieces for pieces in paragraphs if any(piece.strip() for piece, _ in pieces)]


def rule_text(rule: str) -> str | None:
    """The dictionary line that `file:line` names."""
    if "dictionaries" not in g:
        with current().store.read() as connection:
            g.dictionaries = remembered(connection)
    return _lines_of(g.dictionaries).get(rule)


def other_code(line: str, code: str) -> str | None:
    """The code that a dictionary line gives by itself, if that is not the report's."""
    codes = [each for found in _CODES.findall(line) for each in found.split(":") if each]
    return codes[0] if codes and code not in codes else None


@lru_cache(maxsize=1)
def _lines_of(choice: Choice) -> dict[str, str]:
    return verb_lines(choice.path, choice.builtin)
