"""CSV and TSV, with commas, semicolons, tabs or bars."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ...core.settings.inputs import InputSettings
from ..columns import find_columns
from ..source import Records, Source
from .tables import HEADER_ROWS, column_names, find_header, header_score, is_empty, named_cells

DELIMITERS = ",;\t|"
QUOTE_THEM = "Put text that holds a separator or a line break in quotes, and double any quote inside it"


def read(source: Source) -> Records:
    csv.field_size_limit(max(csv.field_size_limit(), min(source.record_limit, 2**31 - 1)))
    lines = source.lines()
    top = list(islice(lines, HEADER_ROWS))
    delimiter = _delimiter(top, source.settings)
    rows = [_cells(line, delimiter) for line in top]
    start = find_header(rows, source.settings)
    if fault := source.fault_in(top[start]):
        yield source.reject(None, fault)
        return
    header, names = rows[start], column_names(rows[start])
    columns = find_columns(tuple(names), source.settings.columns)
    least = max(names.index((columns.get("text") or columns["title"])[0]) + 1, min(2, len(names)))

    def is_row(line: str) -> bool:
        """Most programs write TSV with quotes as plain text, and a row a line."""
        return delimiter == "\t" and line.count("\t") + 1 == len(header) > 1

    feed = _Feed(chain(top[start + 1 :], lines), start + 1, source.record_limit, is_row)
    for line, raw, row in _rows(feed, delimiter, len(header), spaced=f"{delimiter} " in top[start]):
        if row is None:
            yield source.reject(line, source.fault_in(raw) or _open_quote(raw))
        elif is_empty(row) or row == header:
            continue
        elif len(row) < (len(names) if line <= feed.doubtful_until else least) or not is_empty(row[len(header) :]):
            yield source.reject(line, f"its cells do not match the header's {len(names)} columns. {QUOTE_THEM}")
        else:
            yield source.record(line, named_cells(names, row), raw)


def _open_quote(raw: str) -> str:
    further = raw.count("\n", 0, -1)
    return f"a quote is left open{f' over the next {further} lines' if further else ''}. {QUOTE_THEM}"


def looks_like_table(start: str, settings: InputSettings) -> bool:
    """Whether text with no telling name has a header that names two fields or more."""
    top = start.splitlines()[:HEADER_ROWS]
    return _score(top, _delimiter(top, settings), settings)[0] >= 2


def _delimiter(top: list[str], settings: InputSettings) -> str:
    return max(DELIMITERS, key=lambda delimiter: _score(top, delimiter, settings))


def _score(top: list[str], delimiter: str, settings: InputSettings) -> tuple[int, int]:
    """The fields that the likeliest header names, then its width. Where there is none, the width of the first line."""
    rows = [_cells(line, delimiter) for line in top]
    scores = [(score, len(row)) for row in rows if (score := header_score(row, settings))]
    return max(scores, default=(0, len(rows[0]) if rows else 0))


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True), [])


class _Feed:
    """Lines for the CSV parser. Those that an open quote swallowed are given out again, so that no row is lost."""

    def __init__(self, lines: Iterable[str], before: int, limit: int, is_row: Callable[[str], bool]) -> None:
        self.lines, self.limit, self.is_row = iter(lines), limit, is_row
        self.again: deque[str] = deque()
        self.taken: list[str] = []
        self.size = 0
        self.line = before + 1
        self.doubtful_until = 0

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        if self.taken and self.line <= self.doubtful_until and self.is_row(self.taken[0]):
            raise csv.Error
        line = self.again.popleft() if self.again else next(self.lines)
        self.taken.append(line)
        self.size += len(line)
        if self.size >= self.limit:
            raise csv.Error
        return line

    def finish_row(self) -> tuple[int, str]:
        line, raw = self.line, "".join(self.taken)
        self.line, self.taken, self.size = line + len(self.taken), [], 0
        return line, raw

    def give_back(self) -> None:
        if self.line < self.doubtful_until:  # No line is given back twice, or reading could take for ever.
            return
        self.doubtful_until = self.line + len(self.taken) - 1
        self.again.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def _rows(feed: _Feed, delimiter: str, width: int, *, spaced: bool) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's first line, its text, and its cells or None."""
    parser = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    row: list[str] | None
    while True:
        try:
            row = next(parser)
        except StopIteration:
            return
        except csv.Error:
            row = None
        if row is None or _has_stray_quotes(feed, row, width):
            feed.give_back()
            row = (
                feed.taken[0].rstrip("\n").split("\t") if len(feed.taken) == 1 and feed.is_row(feed.taken[0]) else None
            )
        yield *feed.finish_row(), row


def _has_stray_quotes(feed: _Feed, row: list[str], width: int) -> bool:
    """Whether two quotes that belong to the text were taken for a pair around a cell, and joined cells or rows."""
    first, last = feed.taken[0], feed.taken[-1]
    if len(feed.taken) == 1:
        return len(row) != width and feed.is_row(first)
    starts = [line.partition("\t")[0] for line in (first, last)]
    starts_alike = starts[0].isdigit() == starts[1].isdigit() and bool(starts[0]) == bool(starts[1])
    return feed.is_row(first) and feed.is_row(last) and (starts_alike or width > 2)
