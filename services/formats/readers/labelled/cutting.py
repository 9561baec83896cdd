"""Cuts the lines of an export into articles, in bounded memory."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...dates import day_in
from .layouts import Layout, tidy
from .sections import is_notice

COVER = re.compile(r"(Download Request|Time Of Request|Send To|Terms|Source|Project ID):")
LONGEST_DATE = 70


@dataclass
class Piece:
    """An article, or what stands before, between or after articles."""

    line: int
    """Where it starts."""
    is_opened: bool = False
    is_closed: bool = False
    lines: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, line: str, limit: int) -> None:
        if self.size < limit and (line or self.lines):
            self.lines.append(line)
            self.size += len(line) + 1


def cut(lines: Iterable[str], layout: Layout, limit: int) -> Iterator[Piece]:
    """Pieces with no line are left out. One that passes `limit` characters stops growing."""
    tidied = (layout.bare.get(line, line) for line in map(tidy, lines))
    pieces = _at_mastheads if layout.key == "lexis_uncounted" else _at_marks
    return (piece for piece in pieces(tidied, layout, limit) if piece.lines)


def _at_marks(lines: Iterable[str], layout: Layout, limit: int) -> Iterator[Piece]:
    """The rules between a file's articles are all alike, so one of another length in a text is part of it."""
    piece, rule = Piece(1), ""
    for number, line in enumerate(lines, 1):
        is_rule = line.startswith("_")
        is_own = is_rule and rule not in ("", line) and any(map(layout.body.match, piece.lines))
        if not is_own and layout.opening.fullmatch(line):
            yield piece
            piece, rule = Piece(number, is_opened=not is_rule), line if is_rule else rule
            continue
        if not piece.lines and not piece.is_opened:
            piece.line = number
        piece.add(line, limit)
        if layout.closing.fullmatch(line):
            piece.is_closed = True
            yield piece
            piece = Piece(number + 1)
    yield piece


def _at_mastheads(lines: Iterable[str], layout: Layout, limit: int) -> Iterator[Piece]:
    """Once an article has ended, the next line that is a date belongs to the masthead of another."""
    piece, has_ended = Piece(1), True
    for number, line in enumerate(lines, 1):
        if has_ended and len(line) < LONGEST_DATE and day_in(line):
            start = _start_of_masthead(piece.lines, layout)
            if any(masthead := piece.lines[start:]) or not piece.is_opened:
                del piece.lines[start:]
                yield piece
                piece, has_ended = Piece(number - len(masthead), is_opened=True), False
                for above in masthead:
                    piece.add(above, limit)
        piece.add(line, limit)
        has_ended = has_ended or bool(layout.below.match(line))
    yield piece


def _start_of_masthead(lines: list[str], layout: Layout) -> int:
    """After the last label or notice, and after the lines that continue it."""
    ends = (index for index in reversed(range(len(lines))) if _is_tail(lines[index], layout))
    start = next(ends, -1) + 1
    gap = next((index for index in range(start, len(lines)) if not lines[index]), start)
    return gap if start and any(lines[gap:]) else start


def _is_tail(line: str, layout: Layout) -> bool:
    return bool(layout.any.match(line) or COVER.match(line) or is_notice(line))
