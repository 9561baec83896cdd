"""The cost of indexing articles for full-text search, and the speed of searching many.

The documents are one real day of news, stored again and again under other keys and on other days. The stories are
made up: each has five documents, and the key terms of the first.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Table, insert, literal, select, true

from eventmill.core.features import count_terms
from eventmill.core.profile import Profile
from eventmill.core.records import Document, State
from eventmill.core.search_words import indexed
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents
from eventmill.core.store.schema import documents, progress
from eventmill.core.store.search_index import INDEX
from eventmill.core.store.story_tables import SHELF, clusterers, members, stories, story_terms
from eventmill.core.store.story_times import DAY
from eventmill.core.terms import tokens, vocabulary
from eventmill.formats.document import make_document
from eventmill.query.filters import make_filters
from eventmill.query.joins import snapshot
from eventmill.query.paging import page
from eventmill.query.stories import reading

from .common import ONE_DAY, print_table, read_articles
from .kept import database_options, kept_database, vacuum

STORY_DOCUMENTS = 5
SEARCHES = 20
FIRST_DAY = date(1970, 1, 1)


def fill(store: Store, day: Sequence[Document], size: int) -> None:
    """Put `size` documents in a database that has none. The database itself copies the first day."""
    with store.write() as connection:
        if connection.scalar(select(documents.c.number).limit(1)):
            return
        day = sorted({one.key: one for one in day}.values(), key=lambda one: one.key)
        day = day[: len(day) // STORY_DOCUMENTS * STORY_DOCUMENTS]
        with _indexed_at_the_end(connection):
            add_documents(connection, [replace(one, date=str(FIRST_DAY)) for one in day], live=False)
            _add_key_terms(connection, day)
            for later, start in enumerate(range(len(day), size, len(day)), 1):
                _copy_first_day(connection, FIRST_DAY + timedelta(later), start, min(len(day), size - start))
        _make_up_stories(connection, len(day))
    vacuum(store)


@contextmanager
def _indexed_at_the_end(connection: Connection) -> Iterator[None]:
    """PostgreSQL builds its index many times faster than it adds to it."""
    if connection.dialect.name == "sqlite":
        yield
        return
    definition = connection.exec_driver_sql(f"SELECT pg_get_indexdef('{INDEX}'::regclass)").scalar_one()
    connection.exec_driver_sql(f"DROP INDEX {INDEX}; SET LOCAL maintenance_work_mem = '128MB'")
    yield
    connection.exec_driver_sql(definition)


def _add_key_terms(connection: Connection, day: Sequence[Document]) -> None:
    rows = []
    for story, one in enumerate(day[::STORY_DOCUMENTS], 1):
        profile = Profile.of(count_terms(tokens(one.title), tokens(one.text), vocabulary("en")))
        rows += [{"shelf": story // SHELF, "term": term, "story_id": story} for term in profile.key_terms()]
    connection.execute(insert(story_terms), rows)


def _copy_first_day(connection: Connection, to: date, start: int, count: int) -> None:
    number, own = documents.c.number, progress.c
    moved = {"number": number + start, "key": documents.c.key + str(start), "date": str(to)}
    _insert(connection, documents, dict(documents.c) | moved, number <= count)
    moved = {"document": own.document + start, "key": own.key + str(start)}
    _insert(connection, progress, dict(own) | moved, own.document <= count)
    story = story_terms.c.story_id + start // STORY_DOCUMENTS
    firsts = (story_terms.c.shelf == 0) & (story_terms.c.story_id <= count // STORY_DOCUMENTS)
    _insert(connection, story_terms, {"shelf": story // SHELF, "term": story_terms.c.term, "story_id": story}, firsts)


def _make_up_stories(connection: Connection, a_day: int) -> None:
    number = progress.c.document
    story, when = (number - 1) // STORY_DOCUMENTS + 1, (number - 1) // a_day * DAY
    connection.execute(progress.update().values(state=State.DONE, story_id=story))
    logged = {"document": number, "version": number, "story_id": story, "time": when, "language": "en"}
    _insert(connection, members, logged | {"domain": "", "typicality": 0, "late": False, "background": b""}, true())
    told = dict.fromkeys(("start", "end", "first_time", "last_time"), when) | {"id": story, "language": "en"}
    told |= {"documents": STORY_DOCUMENTS, "remembered": False, "profile": b""}
    _insert(connection, stories, told, number % STORY_DOCUMENTS == 1)
    connection.execute(insert(clusterers).values(language="en"))


def _insert(connection: Connection, table: Table, values: dict[str, Any], where: ColumnElement[bool]) -> None:
    columns = (value if isinstance(value, ColumnElement) else literal(value) for value in values.values())
    connection.execute(insert(table).from_select(list(values), select(*columns).where(where), include_defaults=False))


def searches(store: Store, day: Sequence[Document]) -> Iterator[Sequence[object]]:
    def of_stories(words: str) -> object:
        with snapshot(store) as connection:
            return reading.search_page(connection, words)

    def of_documents(words: str) -> object:
        return page(store, "documents", make_filters(q=words), limit=20)

    titles = [one.title.split() for one in random.Random(0).choices(day, k=SEARCHES)]
    kinds = {
        "a name": ["Nancy Pelosi", "Rouhani", "Colombo", "Carrie Lam", "Erdogan", "Kyiv", "DPRK", "Mali"],
        "three words of a title": [" ".join(title[:3]) for title in titles],
        "a phrase": [f'"{" ".join(title[1:3])}"' for title in titles],
        "one common word": ["police", "government", "Trump", "said"],
    }
    for search in (of_stories, of_documents):  # Once each, to load the code and the files.
        search("election")
    for kind, queries in kinds.items():
        spent = [sorted(_milliseconds(search, words) for words in queries) for search in (of_stories, of_documents)]
        yield kind, *(f"{statistics.median(own):.0f}, {own[-1]:.0f}" for own in spent)


def _milliseconds(search: Callable[[str], object], words: str) -> float:
    started = time.perf_counter()
    search(words)
    return 1000 * (time.perf_counter() - started)


@click.command()
@click.option("--documents", "size", default=1_000_000, show_default=True, help="A million take about 8 GB.")
@database_options
def main(size: int, database: str, keep: Path | None) -> None:
    """Search for stories and for documents, and print the median and the worst time in milliseconds."""
    settings = load_settings()
    day = [make_document(record, settings) for record in read_articles(ONE_DAY)[:size]]
    started = time.process_time()
    for one in day:
        indexed(f"{one.title}\n{one.text}")
    print(f"Cutting {len(day):,} articles into search words took {time.process_time() - started:.2f} s.\n")
    with kept_database(database, keep, f"documents-{size}") as db, Store(db, create=True) as store:
        fill(store, day, size)
        print_table([f"{database}, {size:,} documents", "Stories", "Documents"], searches(store, day))


if __name__ == "__main__":
    main()
