"""The cost of indexing articles for full-text search, and the speed of searching many.

The documents are one real day of news, stored again and again under other keys and on other days. The stories are
made up: each has five documents.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy import Connection, insert, literal, select, text

from benchmarks.common import ONE_DAY, print_table, read_articles
from eventmill.core.records import Document
from eventmill.core.search_words import indexed
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents
from eventmill.core.store.schema import documents
from eventmill.core.store.story_tables import members, stories
from eventmill.core.store.story_times import DAY, iso
from eventmill.formats.document import make_document
from eventmill.query.filters import make_filters
from eventmill.query.paging import page
from eventmill.query.stories import reading

STORY_DOCUMENTS = 5
SEARCHES = 20


def fill(store: Store, day: Sequence[Document], size: int) -> None:
    for number, start in enumerate(range(0, size, len(day))):
        copies = [replace(one, key=f"{one.key}{number}", date=iso(number * DAY)) for one in day[: size - start]]
        with store.write() as connection:
            add_documents(connection, copies, live=False)
    with store.write() as connection:
        _make_up_stories(connection, len(day))
        if not store.is_sqlite:
            connection.execute(text("ANALYZE"))


def _make_up_stories(connection: Connection, a_day: int) -> None:
    number, english = documents.c.number, literal("en")
    story, when = number // STORY_DOCUMENTS, number // a_day * DAY
    logged = {"document": number, "version": number, "story_id": story, "time": when, "language": english}
    logged |= {"domain": english, "typicality": literal(0), "late": literal(False), "background": literal(b"")}
    connection.execute(insert(members).from_select(list(logged), select(*logged.values())))
    told = dict.fromkeys(("start", "end", "first_time", "last_time"), when) | {"id": story, "language": english}
    told |= {"documents": literal(STORY_DOCUMENTS), "remembered": literal(False), "profile": literal(b"")}
    firsts = select(*told.values()).where(number % STORY_DOCUMENTS == 1)
    connection.execute(insert(stories).from_select(list(told), firsts))


def searches(store: Store, day: Sequence[Document]) -> Iterator[Sequence[object]]:
    def of_stories(words: str) -> object:
        with store.read() as connection:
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
    for kind, queries in kinds.items():
        spent = [sorted(_milliseconds(search, words) for words in queries) for search in (of_stories, of_documents)]
        yield kind, *(f"{statistics.median(own):.0f}, {own[-1]:.0f}" for own in spent)


def _milliseconds(search: Callable[[str], object], words: str) -> float:
    started = time.perf_counter()
    search(words)
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1_000_000, help="a million take about 7 GB")
    parser.add_argument("--db", help="an empty PostgreSQL database, in place of a temporary SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(db=options.db or Path(folder, "search.db"))
        day = [make_document(record, settings) for record in read_articles(ONE_DAY)[: options.documents]]
        started = time.process_time()
        for one in day:
            indexed(f"{one.title}\n{one.text}")
        print(f"Cutting {len(day):,} articles into search words took {time.process_time() - started:.2f} s.\n")
        with Store(settings.db, create=True) as store:
            fill(store, day, options.documents)
            print_table(["Search for", "Stories: median, worst, ms", "Documents"], searches(store, day))


if __name__ == "__main__":
    main()
