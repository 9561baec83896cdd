"""The databases' own indexes over the column `documents.words`: FTS5 in SQLite, and GIN in PostgreSQL.

The migration makes them, and the database keeps them up to date.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Text,
    and_,
    bindparam,
    cast,
    column,
    false,
    func,
    literal,
    literal_column,
    or_,
    select,
    table,
    update,
)

from ..search_words import indexed
from .event_tables import reports
from .schema import documents

INDEX = "search_index"
RUN = 4_096
"""PostgreSQL's index also holds each document's number over this, so that a search can keep to some runs of them."""

Phrase = tuple[str, ...]
"""Search words that must follow one another."""
Wanted = Sequence[Sequence[Sequence[Phrase]]]
"""Any of some alternatives, each of which needs all of its parts, and each of those any of some phrases."""

_FTS = table(INDEX, column("rowid"), column("words"))
_WORDS = func.string_to_array(documents.c.words, literal_column("' '"), type_=ARRAY(Text))
_RUNS = literal_column(f"(ARRAY[documents.number / {RUN}])", ARRAY(BigInteger))


def documents_with(connection: Connection, wanted: Wanted) -> ColumnElement[bool]:
    """A condition on `documents`."""
    if connection.dialect.name == "sqlite":
        return documents.c.number.in_(numbers_with(connection, wanted))
    # The index knows which words a document has. Only for their order is the document read.
    phrased = [[part for part in parts if max(map(len, part)) > 1] for parts in wanted]
    read = (
        [_passes(phrased if len(wanted) == 1 else wanted, partial(_holds, documents.c.words))] if any(phrased) else []
    )
    return and_(_passes(wanted, _in_gin), *read)


def numbers_with(connection: Connection, wanted: Wanted, runs: range | None = None) -> Select[Any]:
    """The numbers of the documents that have the words. With `runs`, the work is only that of their documents."""
    if connection.dialect.name == "sqlite":
        within = [] if runs is None else [_FTS.c.rowid.between(runs.start * RUN, runs.stop * RUN - 1)]
        return select(_FTS.c.rowid).where(_in_fts(wanted), *within)
    within = [] if runs is None else [_RUNS.bool_op("&&")(_unseen(runs, ARRAY(BigInteger)))]
    return select(documents.c.number).where(documents_with(connection, wanted), *within).correlate(None)


def reports_with(connection: Connection, wanted: Wanted) -> ColumnElement[bool]:
    """A condition on `reports`. The index finds the documents, and then their reports' sentences are read."""
    told = _passes(wanted, partial(_holds, reports.c.words))
    return and_(reports.c.document.in_(numbers_with(connection, wanted)), told)


def keep_only_evidence(connection: Connection, numbers: Sequence[int]) -> None:
    """Index these documents, which have lost their text, by what is left: their titles and their reports' sentences."""
    left = defaultdict(list)
    sentences = select(reports.c.document, reports.c.sentence).where(reports.c.document.in_(numbers))
    for number, sentence in connection.execute(sentences.order_by(reports.c.number)):
        left[number].append(sentence)
    titled = select(documents.c.number, documents.c.title, documents.c.language).where(documents.c.number.in_(numbers))
    rows = [
        {"own": number, "words": indexed("\n".join([title, *left[number]]), language)}
        for number, title, language in connection.execute(titled)
    ]
    if rows:
        connection.execute(update(documents).where(documents.c.number == bindparam("own")), rows)


def _in_fts(wanted: Wanted) -> ColumnElement[bool]:
    """Search words hold no quotation mark, so nothing that a user types is taken for an operator."""

    def any_of(part: Sequence[Phrase]) -> str:
        return "(" + " OR ".join(f'"{" ".join(phrase)}"' for phrase in part) + ")"

    expression = " OR ".join(" AND ".join(map(any_of, parts)) for parts in wanted)
    return _FTS.c.words.bool_op("MATCH")(expression) if wanted else false()


def _passes(wanted: Wanted, has: Callable[[Phrase], ColumnElement[bool]]) -> ColumnElement[bool]:
    return or_(false(), *(and_(*(or_(*map(has, part)) for part in parts)) for parts in wanted))


def _in_gin(phrase: Phrase) -> ColumnElement[bool]:
    return _WORDS.bool_op("@>")(_unseen(phrase, ARRAY(Text)))


def _unseen(values: Sequence[Any], kind: ARRAY[Any]) -> ColumnElement[Any]:
    """Hidden from PostgreSQL's planner, which takes an article to be cheap to read, and would for a common word."""
    return select(cast(literal(list(values), kind), kind)).scalar_subquery()


def _holds(words: ColumnElement[str], phrase: Phrase) -> ColumnElement[bool]:
    return words.contains(f" {' '.join(phrase)} ", autoescape=True)
