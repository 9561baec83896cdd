"""The exports of LexisNexis, ProQuest and Factiva, from lines that any kind of file may give."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Any

from ....core.records import Rejection
from ...source import CUT_SHORT, Record, Records, Source, filled
from . import factiva, lexis, proquest
from .cutting import Piece, cut
from .layouts import Layout

FIELDS: dict[str, Callable[..., dict[str, Any] | None]] = {
    "proquest": proquest.fields,
    "nexis_uni": lexis.nexis_uni,
    "lexis": lexis.classic,
    "lexis_uncounted": lexis.classic,
    "factiva": factiva.plain,
    "factiva_indexed": factiva.indexed,
}
"""For each layout, what makes the fields of an article's lines. It gives None for lines that are no article."""
REQUEST = re.compile(r"Download Request:\D*(\d{1,9})-(\d{1,9})")
JOINED = "another article runs on from it with no line to part them, and was not read. Export them again"
SUMMARY = re.compile(r"Search Summary|Zusammenfassung der Suche|Résumé de la recherche|Resumen de la búsqueda")


def read_lines(source: Source, lines: Iterable[str], layout: Layout, *, wrapped: bool = False) -> Records:
    """`wrapped` lines were broken to fit a page. Other lines are whole paragraphs."""
    source.on_format(layout.name)
    promised = count = 0
    others_end = False
    for piece, is_last in _with_last(cut(lines, layout, source.record_limit)):
        endings = _endings(piece, layout)
        has_ended = piece.is_closed if layout.needs_closing else endings > 0
        if layout.has_cover and not piece.is_opened and not endings:
            promised = _promised(piece)
            continue
        if is_last and not has_ended and _is_cut_short(piece, layout, others_end):
            yield source.reject(piece.line, CUT_SHORT)
        elif result := _read_piece(source, piece, layout, wrapped):
            yield result
        if endings > 1:
            yield source.reject(piece.line, JOINED)
        count, others_end = count + 1, others_end or has_ended
    if count < promised:
        yield source.reject(None, f"it ends after {count} of the {promised} articles on its cover. Download it again")


def _read_piece(source: Source, piece: Piece, layout: Layout, wrapped: bool) -> Record | Rejection | None:
    if fault := source.fault_in("\n".join(piece.lines)):
        return source.reject(piece.line, fault)
    if layout.needs_closing and not piece.is_closed:
        return None
    if fields := FIELDS[layout.key](piece.lines, layout, wrapped=wrapped):
        return Record(piece.line, filled(fields))
    if piece.is_opened or any(map(layout.body.match, piece.lines)):
        return source.reject(piece.line, f"it lacks the fields that {layout.name} gives an article. Export it again")
    return None


def _with_last(pieces: Iterable[Piece]) -> Iterator[tuple[Piece, bool]]:
    return ((piece, after is None) for piece, after in pairwise(chain(pieces, [None])) if piece)


def _endings(piece: Piece, layout: Layout) -> int:
    """How many articles end in it, going by the labels that come once each."""
    ended = Counter(found[1] for line in piece.lines if (found := layout.once.match(line)))
    return max(
        ended.values(), default=piece.is_closed or (layout.has_cover and any(map(layout.below.match, piece.lines)))
    )


def _promised(cover: Piece) -> int:
    request = next(filter(None, map(REQUEST.fullmatch, cover.lines)), None)
    return int(request[2]) - int(request[1]) + 1 if request else 0


def _is_cut_short(last: Piece, layout: Layout, others_end: bool) -> bool:
    """Of a last piece that lacks an article's ending. It may also be what the database says of the search."""
    if layout.needs_closing:
        return not any(map(SUMMARY.match, last.lines[:5]))
    return others_end and (last.is_opened or any(map(layout.body.match, last.lines)))
