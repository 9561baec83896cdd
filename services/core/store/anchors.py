"""Ties a correction to a report by its document, sentence and trigger, so that it is found again under any id."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter, eq
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, select, update

from ..likeness import mark
from .correction_tables import anchors
from .database import rows_in
from .event_tables import reports
from .input_tables import marks
from .schema import documents

TRAITS = ("happening", "sentence_number", "code", "source", "target", "date", "place")
PARTS = ("trigger", "source", "target")
ANCHORED = select(
    *reports.c["number", "document", "event_id", "coded_event", "sentence"],
    *reports.c[TRAITS],
    *(reports.c[f"{part}_{end}"] for part in PARTS for end in ("start", "end")),
    documents.c.key,
).join_from(reports, documents)
"""What is needed of a report to anchor to it."""

_TRAITS = attrgetter(*TRAITS)
_SPANS = [attrgetter(f"{part}_start", f"{part}_end") for part in PARTS]

Span = tuple[int | None, int | None]


class Likeness(msgspec.Struct, frozen=True):
    """How to know a report again. A sentence is known by its hash."""

    sentence: int
    sentence_number: int
    spans: list[Span]
    traits: tuple[Any, ...]
    rival: int = 0
    """The best score of a report that the person left alone. A match must beat it, so that none takes its place."""

    def score(self, other: "Likeness") -> int:
        """0 unless the other has this sentence, and a trigger in the same words."""
        shared = list(map(_overlap, self.spans, other.spans))
        if self.sentence != other.sentence or not shared[0]:
            return 0
        return 2 * sum(shared) + sum(map(eq, self.traits, other.traits))


def likeness_of(report: Any, rivals: Iterable[Any] = ()) -> Likeness:
    """`rivals` are the other reports of its document, which the correction is not about."""
    own = Likeness(mark(report.sentence), report.sentence_number, [span(report) for span in _SPANS], _TRAITS(report))
    best = max((own.score(likeness_of(rival)) for rival in rivals if rival.sentence == report.sentence), default=0)
    return msgspec.structs.replace(own, rival=min(best, own.score(own) - 1)) if best else own


def reattach(connection: Connection, numbers: Collection[int]) -> set[int]:
    """Find the anchors' reports in these documents anew, and return their corrections.

    An article that has replaced an earlier version of itself inherits that one's anchors.
    """
    keys = rows_in(connection, select(documents.c.key, documents.c.number), documents.c.number, numbers)
    document_of = {mark(key): number for key, number in keys}
    document_of.update(rows_in(connection, select(marks.c.mark, marks.c.document), marks.c.document, numbers))
    loose = rows_in(connection, select(anchors), anchors.c.mark, document_of)
    candidates: dict[int, dict[int, Likeness]] = defaultdict(dict)
    holding = {document_of[anchor.mark] for anchor in loose}
    for report in rows_in(connection, ANCHORED.order_by(reports.c.number), reports.c.document, holding):
        candidates[report.document][report.number] = likeness_of(report)
    found = [
        {"of": anchor.correction, "at": anchor.position, "report": _match(anchor, candidates[document_of[anchor.mark]])}
        for anchor in loose
    ]
    if found:
        own = anchors.c.correction == bindparam("of"), anchors.c.position == bindparam("at")
        connection.execute(update(anchors).where(*own), found)
    return {anchor.correction for anchor in loose}


def _match(anchor: Any, candidates: dict[int, Likeness]) -> int | None:
    wanted = msgspec.convert(anchor.likeness, Likeness)
    scores = {number: wanted.score(likeness) for number, likeness in candidates.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] > wanted.rival else None


def _overlap(one: Span, other: Span) -> bool:
    (start, end), (other_start, other_end) = one, other
    if start is None or end is None or other_start is None or other_end is None:
        return one == other
    return one == other or (start < other_end and other_start < end)
