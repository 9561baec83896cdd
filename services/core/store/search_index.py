"""The databases' own indexes over the column `documents.words`: FTS5 in SQLite, and GIN in PostgreSQL.

The migration makes them, and the database keeps them up to date.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    Text,
    and_,
    bindparam,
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

Phrase = tuple[str, ...]
"""Search words that must follow one another."""
Wanted = Sequence[Sequence[Sequence[Phrase]]]
"""Any of some alternatives, each of which needs all of its parts, and each of those any of some phrases."""

_FTS = table(INDEX, column("rowid"), column("words"))
_WORDS = func.string_to_array(documents.c.words, literal_column("' '"), type_=ARRAY(Text))


def documents_with(connection: Connection, wanted: Wanted) -> ColumnElement[bool]:
    """A condition on `documents`."""
    if connection.dialect.name == "sqlite":
        return _in_fts(documents.c.number, wanted)
    return or_(false(), *(and_(*map(_in_gin, parts)) for parts in wanted))


def document_has(connection: Connection, number: ColumnElement[int], wanted: Wanted) -> ColumnElement[bool]:
    """The same condition, on a column of another table that holds documents' numbers."""
    if connection.dialect.name == "sqlite":
        return _in_fts(number, wanted)
    return number.in_(select(documents.c.number).where(documents_with(connection, wanted)).correlate(None))


def reports_with(connection: Connection, wanted: Wanted) -> ColumnElement[bool]:
    """A condition on `reports`. The index finds the documents, and then their reports' sentences are read."""
    told = (and_(*(or_(*(_holds(reports.c.words, phrase) for phrase in part)) for part in parts)) for parts in wanted)
    return and_(document_has(connection, reports.c.document, wanted), or_(false(), *told))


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


def _in_fts(number: ColumnElement[int], wanted: Wanted) -> ColumnElement[bool]:
    """Search words hold no quotation mark, so nothing that a user types is taken for an operator."""

    def any_of(part: Sequence[Phrase]) -> str:
        return "(" + " OR ".join(f'"{" ".join(phrase)}"' for phrase in part) + ")"

    expression = " OR ".join(" AND ".join(map(any_of, parts)) for parts in wanted)
    return number.in_(select(_FTS.c.rowid).where(_FTS.c.words.op("MATCH")(expression))) if wanted else false()


def _in_gin(part: Sequence[Phrase]) -> ColumnElement[bool]:
    """The index knows which words a document has. Their order is read from the document."""
    tests = []
    for phrase in part:
        has_all = _WORDS.bool_op("@>")(literal(list(phrase), ARRAY(Text)))
        tests.append(and_(has_all, _holds(documents.c.words, phrase)) if len(phrase) > 1 else has_all)
    return or_(*tests)


def _holds(words: ColumnElement[str], phrase: Phrase) -> ColumnElement[bool]:
    return words.contains(f" {' '.join(phrase)} ", autoescape=True)
