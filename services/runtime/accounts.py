"""Says in words what was read, what a database holds and what went wrong."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from ..core.records import Notice, Rejection, State

if TYPE_CHECKING:
    from ..core.store.status import Status
    from .ingest import Intake

MOST_NAMED = 20
WAITING_FOR = {
    State.STORED: "their turn",
    State.NEW: "the annotator",
    State.ANNOTATED: "the coder",
    State.CODED: "the clusterer",
}


def printable(line: str) -> str:
    """Titles and reasons hold users' text, which must not be able to drive the terminal."""
    return "".join(mark if mark.isprintable() else " " for mark in line)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def intake_lines(intake: "Intake") -> Iterator[str]:
    if intake.new or intake.known:
        known = f" ({intake.new:,} new, {intake.known:,} already stored)" if intake.known else ""
        yield f"Read {counted(intake.new + intake.known, 'document')}{known}."
    if intake.replaced:
        yield f"Removed {counted(intake.replaced, 'earlier version')} of the same articles."
    yield from reading_troubles(intake)


def reading_troubles(intake: "Intake") -> Iterator[str]:
    yield from notice_lines(intake.notices)
    yield from rejection_lines(intake.rejected, intake.rejections)


def notice_lines(notices: list[Notice]) -> Iterator[str]:
    """What is said of many files is said once."""
    from ..core.store.inputs import listed

    origins: dict[str, list[str]] = {}
    for notice in notices:
        origins.setdefault(notice.text, []).append(notice.origin)
    for text, names in origins.items():
        yield f"Check {listed(names)}: {text}"


def rejection_lines(count: int, listed: list[Rejection]) -> Iterator[str]:
    if count:
        yield f"Left out {counted(count, 'record or file', 'records or files')}:"
        for (origin, reason), alike in groupby(listed, lambda rejection: (rejection.origin, rejection.reason)):
            first, *others = alike
            lines = ", ".join(str(rejection.line) for rejection in (first, *others))
            yield f"  {origin}, lines {lines}: {reason}" if others and first.line else f"  {first}"
        yield from _more(count - len(listed))


def holding_lines(name: str, status: "Status") -> Iterator[str]:
    yield (
        f"{name} holds {counted(status.documents, 'document')}, {counted(status.reports, 'report')}, "
        f"{counted(status.events, 'event')} and {counted(status.stories, 'story', 'stories')}."
    )
    for note, count in status.notes.items():
        yield f"  {counted(count, 'document')}: {note}"
    yield from work_troubles(status)


def work_troubles(status: "Status") -> Iterator[str]:
    for name in status.partly_read[:MOST_NAMED]:
        yield f"{name} has not been read to its end. Read it again, or undo it with `eventmill forget`."
    yield from _more(len(status.partly_read[MOST_NAMED:]))
    if status.waiting:
        waits = (f"{status.states[state]:,} for {what}" for state, what in WAITING_FOR.items() if status.states[state])
        yield f"Waiting: {', '.join(waits)}. `eventmill run` finishes them."
    if status.recoding:
        yield f"Old and new reports are mixed: {counted(status.recoding, 'document')} not yet recoded."
    if failed := status.states[State.FAILED]:
        yield f"{counted(failed, 'document')} failed. `eventmill retry` tries again."
        yield from (f"  {f.id or f.key} ({f.title[:50]}): {f.reason}" for f in status.failures)
        yield from _more(failed - len(status.failures))
    for watch in status.unsent:
        cause = f": {watch.error}" if watch.error else ""
        yield f"Watch {watch.watch} has {counted(watch.alerts, 'alert')} not yet sent{cause}."
    if status.unsent:
        yield "`eventmill run` and `eventmill serve` try to send them again."


def _more(unlisted: int) -> Iterator[str]:
    if unlisted:
        yield f"  and {unlisted:,} more, which `eventmill status --all` lists"
