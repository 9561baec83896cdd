"""How long lists and aggregates take over HTTP with a million reports, idle and while another process writes."""

import multiprocessing
import secrets
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import click
import requests
from sqlalchemy import delete

from eventmill.api.context import Context
from eventmill.api.server import answering, listen
from eventmill.core.metrics import Metrics
from eventmill.core.records import Document, Report, State
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents, load_batch
from eventmill.core.store.event_tables import events
from eventmill.core.store.events import replace_reports
from eventmill.core.store.schema import documents
from eventmill.core.store.work import finish
from eventmill.query.paging import encode_cursor

from .common import print_table
from .kept import database_options, kept_database, vacuum
from .synthetic import FIRST_DAY, REPORTS_A_DOCUMENT, SENTENCE, News, fill, rows_of

FILTERS = (
    *("", "since=2022-03&until=2022-03", "until=2020-06", "country=USA", "country=ZMB", "actor=KENGOV"),
    *("source=USA&target=RUS", "role=MIL", "source_role=SPY&target_role=REF", "code=190", "code=1822", "root=14"),
    *("quad_class=4", "place=Kentown 3", "place_country=KEN", "outlet=outlet0.example", "outlet=outlet30.example"),
    *("story=11", "meta=desk=desk20", "country=KEN&root=19&since=2023"),
)
"""From those that leave a handful of events to those that leave a third of them."""
LAST = {
    "events": encode_cursor([str(FIRST_DAY), "g"]),
    "reports": encode_cursor([str(FIRST_DAY), "g", 0]),
    "documents": encode_cursor([str(FIRST_DAY), "g"]),
}
ROUTES = {
    **{kind: f"/api/v1/{kind}?" for kind in (*LAST, "stories", "sagas")},
    **{f"{kind}, last page": f"/api/v1/{kind}?cursor={cursor}&" for kind, cursor in LAST.items()},
    "panel, by day": "/api/v1/panel?by=all&period=day&",
    **{f"panel, {by} by month": f"/api/v1/panel?by={by}&" for by in ("country", "region", "pair")},
    "Events page (three aggregates and a list)": "/events?",
}
WRITTEN_A_SECOND, BATCH = 200, 50
STARTING_SECONDS = 3
WRITTEN_ON = "2025-01-01"
"""Later than all that was there before."""


def write_for_ever(db: str) -> None:
    """Store documents and reports as the pipeline does, at the rate of a laptop's."""
    news, store = News(seed=2), Store(db)
    words = {f"{part}_{item}": None for part in ("source", "target", "trigger") for item in ("text", "start", "end")}

    def reports() -> Iterator[Report]:
        drawn = news.happenings(BATCH * REPORTS_A_DOCUMENT) | words | {"date": WRITTEN_ON, "sentence": SENTENCE}
        for at, row in enumerate(rows_of(drawn)):
            own = dict(zip(drawn, row, strict=True))
            yield Report(event_id=secrets.token_hex(8), sentence_number=at % REPORTS_A_DOCUMENT, rule="", **own)

    while True:
        due, coded = time.monotonic() + BATCH / WRITTEN_A_SECOND, reports()
        batch = [Document(key=secrets.token_hex(16), text=SENTENCE * 10, date=WRITTEN_ON) for _ in range(BATCH)]
        with store.write() as connection:
            add_documents(connection, batch, live=True)
            added = load_batch(connection, [document.key for document in batch], State.NEW)
            replace_reports(connection, {one.number: list(islice(coded, REPORTS_A_DOCUMENT)) for one in added})
            finish(connection, added, State.DONE)
        time.sleep(max(due - time.monotonic(), 0))


@contextmanager
def writing(db: str) -> Iterator[None]:
    writer = multiprocessing.get_context("spawn").Process(target=write_for_ever, args=(db,))
    writer.start()
    try:
        time.sleep(STARTING_SECONDS)
        yield
        assert writer.is_alive(), "The writer failed."
    finally:
        writer.kill()


def forget_written(store: Store) -> None:
    """So that every run on a kept database meets the same rows."""
    with store.write() as connection:
        gone = [
            connection.execute(delete(each).where(each.c.date == WRITTEN_ON)).rowcount for each in (events, documents)
        ]
    if any(gone):
        vacuum(store)


def milliseconds(session: requests.Session, url: str) -> float:
    started = time.perf_counter()
    session.get(url).raise_for_status()
    return (time.perf_counter() - started) * 1000


def time_routes(url: str) -> dict[str, dict[str, float]]:
    with requests.Session() as session:
        return {
            name: {query: milliseconds(session, (url + path + query).rstrip("?")) for query in FILTERS}
            for name, path in ROUTES.items()
        }


def table_rows(db: str, size: int) -> Iterator[list[str]]:
    settings = load_settings(db=db, port=0)
    with Store(db, create=True) as store:
        fill(store, size)
        forget_written(store)
        context = Context(store=store, settings=settings, wake=lambda: None, explain=lambda *_: [], metrics=Metrics())
        with answering(context, listen(settings)) as url:
            for path in ROUTES.values():  # Once each, to load the code and the files.
                requests.get(url + path)
            idle = time_routes(url)
            with writing(db):
                busy = time_routes(url)
    for name in ROUTES:
        slowest = max(FILTERS, key=busy[name].__getitem__)
        spreads = (statistics.quantiles(times[name].values(), n=20, method="inclusive") for times in (idle, busy))
        figures = [f"{spread[at]:.0f}" for spread in spreads for at in (9, 18)]
        yield [name, *figures, f"{busy[name][slowest]:.0f} (`{slowest or 'none'}`)"]


@click.command()
@click.option("--reports", default=1_000_000, show_default=True)
@database_options
def main(reports: int, database: str, keep: Path | None) -> None:
    """Ask for each route under twenty filters, and print the spread over those in milliseconds."""
    with kept_database(database, keep, f"reports-{reports}") as db:
        header = [f"{database}, {reports:,} reports", "Median", "95th", "Median, writing", "95th, writing", "Slowest"]
        print_table(header, table_rows(db, reports))


if __name__ == "__main__":
    main()
