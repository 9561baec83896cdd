"""Draws events, reports, and sentences that gave none, for people to judge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, select

from ...core.cameo import action
from ...core.errors import StoreError
from ...core.records import CODED_LANGUAGE, NUMBERS, Article, State
from ...core.sentences import split
from ...core.store.database import Store, chunks, rows_in
from ...core.store.documents import load_documents
from ...core.store.event_tables import events, reports
from ...core.store.schema import documents, parsed_sentences, progress
from ...formats.writers.table import Row, Table
from ...query.checking import checked
from ...query.filters import Filters
from ...query.joins import snapshot
from ...query.kinds import DOCUMENTS, EVENTS, REPORTS
from ...query.paging import load_rows
from ...query.panels import ON_ARTICLES
from ...query.review import with_evidence
from ...query.selection import Selection
from .draw import Draw
from .neighbours import neighbours_of
from .sheet import ASPECTS, EVENT_STRATA, REPORT_STRATA, SENTENCE_STRATA
from .wording import filters_in_words

SHOWN = ("source", "source_text", "code", "label", "target", "target_text", "date", "place", "place_country", *NUMBERS)
FIELDS = [
    *("item", "question", "answer", "sentence", *SHOWN, *ASPECTS, "neighbours", "notes"),
    *("sentence_before", "title", "published", "url", "event_id", "document_key", "sentence_number", "stratum", "draw"),
]
ON_EVENT = "Is this event right?"
ON_REPORT = "Is this report right?"
ON_SENTENCE = "Does this sentence tell of an event?"
ON_QUALITY = ("min_confidence", "min_reports", "min_independent", "date_precision", "place_precision", "whole_events")
"""Filters that a sentence cannot be asked about. An event that they remove counts as missed."""


def draw_sheet(
    store: Store,
    filters: Filters | None = None,
    *,
    reports: int = 200,
    sentences: int = 200,
    events: int = 0,
    seed: int = 1,
) -> Table:
    """With sentences, pruned documents are left out of the reports too, so that recall compares like with like."""
    filters = checked(store, filters or Filters())
    with snapshot(store) as connection:
        rows = [
            *(_events(connection, filters, Draw(seed, events)) if events else ()),
            *(_reports(connection, filters, Draw(seed, reports), whole=bool(sentences)) if reports else ()),
            *(_sentences(connection, filters, Draw(seed, sentences)) if sentences else ()),
        ]
    if not rows:
        cause = "nothing that passes these filters" if filters.given() else "no coded documents to sample"
        raise StoreError(f"{store.name} has {cause}. Add some with `eventmill run`.")
    name = blake2b(repr([(row["sentence"], row["stratum"]) for row in rows]).encode(), digest_size=4).hexdigest()
    rows = [row | {"item": item, "draw": f"sheet {name}"} for item, row in enumerate(rows, 1)]
    return Table("sheet", FIELDS, [{name: row.get(name) for name in FIELDS} for row in rows])


def _events(connection: Connection, filters: Filters, draw: Draw) -> Iterator[Row]:
    selected = Selection(connection, EVENTS, filters)
    for row in connection.execute(selected.select(events.c.id, events.c.quad_class)):
        draw.offer(EVENT_STRATA[(row.quad_class or 0) - 1], row.id, row.id)
    drawn = draw.take()
    for event in with_evidence(connection, list(drawn)):
        shown = {"sentence": event["evidence"], "title": event["headline"], "event_id": event["id"]}
        neighbours = neighbours_of(selected, event)
        yield event | shown | {"question": ON_EVENT, "neighbours": neighbours, "stratum": drawn[event["id"]]}


def _reports(connection: Connection, filters: Filters, draw: Draw, *, whole: bool) -> Iterator[Row]:
    columns = (documents.c.key, *reports.c["number", "sentence_number", "code"])
    query = Selection(connection, REPORTS, filters).select(*columns).where(*[~progress.c.pruned] * whole)
    serials: Counter[str] = Counter()
    passing: Iterable[Any] = connection.execute(query.order_by(reports.c.number))
    for key, number, sentence, code in passing:
        serials[key] += 1
        draw.offer(REPORT_STRATA[(action(code).quad_class or 0) - 1], f"{key} {sentence} {serials[key]}", number)
    drawn = draw.take()
    for numbers in chunks(list(drawn)):
        found = load_rows(connection, REPORTS, list(numbers))
        articles = _articles(connection, [report["document_key"] for report in found])
        for number, report in zip(numbers, found, strict=True):
            around = _surroundings(articles[report["document_key"]], report["sentence_number"])
            yield around | report | {"question": ON_REPORT, "stratum": drawn[number]}


def _sentences(connection: Connection, filters: Filters, draw: Draw) -> Iterator[Row]:
    """Those that gave no report which passes the filters, in the articles that the filters leave."""
    passing = Selection(connection, REPORTS, filters).select(reports.c.document, reports.c.sentence_number)
    reported = set(map(tuple, connection.execute(passing)))
    for document, article, parsed in _coded_articles(connection, filters):
        for number in (number for number in range(len(article.sentences)) if (document, number) not in reported):
            key = article.document.key
            draw.offer(SENTENCE_STRATA[number not in parsed], f"{key} {number} 0", (key, number))
    drawn = draw.take()
    articles = _articles(connection, [key for key, _ in drawn])
    for (key, number), stratum in drawn.items():
        shown = {"question": _question(filters), "sentence": articles[key].sentences[number], "stratum": stratum}
        yield _surroundings(articles[key], number) | shown


def _question(filters: Filters) -> str:
    told = {name: value for name, value in filters.given().items() if name not in ON_ARTICLES + ON_QUALITY}
    return f"{ON_SENTENCE[:-1]} with {filters_in_words(told)}?" if told else ON_SENTENCE


def _coded_articles(connection: Connection, filters: Filters) -> Iterator[tuple[int, Article, set[int]]]:
    """Each with its number, and those of the sentences that were parsed."""
    selected = Selection(connection, DOCUMENTS, Filters(**{name: getattr(filters, name) for name in ON_ARTICLES}))
    coded = progress.c.state.in_((State.CODED, State.DONE)), progress.c.language == CODED_LANGUAGE, ~progress.c.pruned
    for part in chunks(connection.scalars(selected.select(documents.c.number).where(*coded)).all()):
        parsed = defaultdict(set)
        for link in rows_in(connection, select(parsed_sentences), parsed_sentences.c.document, part):
            parsed[link.document].add(link.sentence_number)
        for stored in load_documents(connection, documents.c.number.in_(part)):
            yield stored.number, split(stored.document), parsed[stored.number]


def _articles(connection: Connection, keys: list[str]) -> dict[str, Article]:
    loaded = (stored for part in chunks(keys) for stored in load_documents(connection, documents.c.key.in_(part)))
    return {stored.document.key: split(stored.document) for stored in loaded}


def _surroundings(article: Article, number: int) -> Row:
    document = article.document
    return {
        "sentence_before": article.sentences[number - 1] if 0 < number <= len(article.sentences) else None,
        "title": document.title,
        "published": document.date,
        "url": document.url,
        "document_key": document.key,
        "sentence_number": number,
    }
