"""Breaks a working cluster in every way listed, in a seeded order, and compares its results with a local run's.

Halfway through the articles, the events are corrected, so the later faults strike while corrections follow new reports.
To be sure that a fault strikes work in progress, a table is locked until a service is halfway through writing to it.
"""

import random
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import click
import psycopg
import requests
from sqlalchemy import select

from benchmarks.cluster_common import Article, is_idle, post, rabbitmq_option, results, run_locally, servers
from benchmarks.common import ONE_DAY, print_table, read_articles
from eventmill import Mill
from eventmill.core.errors import OutageError
from eventmill.core.records import Batch, Stage
from eventmill.core.settings.broker import BrokerSettings
from eventmill.core.store.database import Store
from eventmill.core.store.schema import progress
from eventmill.core.store.status import read_status
from eventmill.core.store.story_tables import clusterers
from eventmill.core.store.workers import check_in, live_workers
from eventmill.runtime.broker.app import make_app, queue_of, send_batch
from infra.stack.postgres import Postgres
from infra.stack.process import Process, wait_for
from infra.stack.rabbitmq import RabbitMQ
from infra.stack.services import Stack

SETTINGS = {"lease": 5, "cores": 1}
BROKER_FAULTS = ("kill_coder", "kill_rabbitmq", "purge_queue", "deliver_twice", "poison")
FAULTS = (
    *BROKER_FAULTS,
    *("kill_annotator", "kill_java", "kill_clusterers", "kill_api", "crash_postgres"),
    *("freeze_clusterers", "freeze_clusterer_halfway"),
)
CORRECTING = "kill_api_correcting"
POISON = "poison"
REFUSE_POISON = f"""
CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF (SELECT id FROM documents WHERE number = NEW.document) LIKE '{POISON}%' THEN RAISE 'poisoned'; END IF;
    RETURN NEW;
END $$;
CREATE OR REPLACE TRIGGER poison BEFORE INSERT ON annotations FOR EACH ROW EXECUTE FUNCTION refuse()
"""
WRITERS_WAITING = "SELECT count(*) FROM pg_locks WHERE relation = %s::regclass AND mode = 'RowExclusiveLock'"


def halves(articles: Sequence[Article]) -> tuple[Sequence[Article], Sequence[Article]]:
    """Those that come before the corrections, and those after. Many of a story's articles are in each."""
    return articles[::2], articles[1::2]


def corrections_for(db: str) -> list[dict[str, Any]]:
    """From the most reported down, events are in turn edited, dropped, kept and merged into the last. One is added."""
    with Mill(db) as mill:
        *others, last = (id for _, id in sorted((-event["reports"], event["id"]) for event in mill.events()))
    changes: Iterator[dict[str, Any]] = cycle(({"new_killed": 7}, {"drop": True}, {"keep": True}, {"same_as": last}))
    return [*({"id": id, **next(changes)} for id in others), {"new_code": "141", "new_date": "2024-03-14"}]


def run_unbroken(db: Path, articles: Sequence[Article], **settings: Any) -> str:
    """The same articles and corrections, with no cluster and no fault."""
    before, after = halves(articles)
    with Mill(run_locally(db, before, **settings)) as mill:
        mill.correct(corrections_for(str(db)))
    return run_locally(db, after, **settings)


def corrected_results(db: str) -> dict[str, list[str]]:
    with Mill(db) as mill:
        made = [row | {"created": None, "changes": sorted(row["changes"].items())} for row in mill.corrections()]
        uncorrected = mill.events(uncorrected=True)
    return results(db) | {"corrections": sorted(map(repr, made)), "uncorrected events": sorted(map(repr, uncorrected))}


class Drill:
    """Each fault posts a wave of articles and strikes it. Only a restart policy helps the cluster afterwards."""

    def __init__(self, stack: Stack, store: Store, postgres: Postgres, rabbitmq: RabbitMQ) -> None:
        self.stack, self.store, self.postgres, self.rabbitmq = stack, store, postgres, rabbitmq
        self.api, self.annotator, self.coder = stack.api(), stack.worker("annotator"), stack.worker("coder", cores=2)
        self.clusterers = [stack.worker("clusterer"), stack.worker("clusterer")]
        self.poisoned: list[str] = []
        self._struck: set[Process] = set()
        stack.start()

    def run(self, faults: Sequence[str], articles: Sequence[Article], seed: int) -> Iterator[tuple[str, float]]:
        """Gives each fault with the seconds from its start until no document waited."""
        order, middle = random.Random(seed).sample(faults, len(faults)), len(faults) // 2
        before, after = halves(articles)
        yield from self._strike(order[:middle], before)
        started = time.monotonic()
        self.correct()
        yield CORRECTING, time.monotonic() - started
        yield from self._strike(order[middle:], after)

    def _strike(self, faults: Sequence[str], articles: Sequence[Article]) -> Iterator[tuple[str, float]]:
        for number, fault in enumerate(faults):
            started = time.monotonic()
            first, last = (len(articles) * place // len(faults) for place in (number, number + 1))
            getattr(self, fault)(list(articles[first:last]))
            self.settle(fault)
            yield fault, time.monotonic() - started

    def settle(self, after: str) -> None:
        def settled() -> bool:
            for process in self.stack.processes:
                if not (process.running or process in self._struck):
                    raise AssertionError(f"{process.log.stem} stopped by itself:\n{process.output()[-3000:]}")
            self._revive()
            with suppress(OutageError):
                return is_idle(self.store)
            return False

        wait_for(settled, f"the documents to be done after {after}")

    def correct(self) -> None:
        """The API is killed with half of the corrections written. They are then sent twice more."""
        url, rows = f"{self.stack.url}/api/v1/corrections", corrections_for(self.stack.db)

        def send() -> bool:
            with suppress(requests.ConnectionError):
                return requests.post(url, json=rows, timeout=120).ok
            return False

        with self._writing("uncorrected_events", lambda: wait_for(send, "the API to take corrections")):
            self._kill(self.api)
            self._revive()
        wait_for(send, "the API to take them again")

    def kill_annotator(self, wave: list[Article]) -> None:
        with self._halfway("annotations", wave):
            self._kill(self.annotator)

    def kill_coder(self, wave: list[Article]) -> None:
        with self._halfway("reports", wave):
            self._kill(self.coder)

    def kill_clusterers(self, wave: list[Article]) -> None:
        with self._halfway("members", wave):
            self._kill(*self.clusterers)

    def kill_api(self, wave: list[Article]) -> None:
        with self._halfway("progress", wave):
            self._kill(self.api)
            self._revive()

    def kill_java(self, wave: list[Article]) -> None:
        """Frozen first, so that the batch cannot be finished before it dies."""
        self.annotator.wait_until_ready()
        (java,) = (process for process in self.annotator.family() if process.name() == "java")
        java.suspend()
        post(self.stack, wave)
        wait_for(lambda: self._leased() or is_idle(self.store), "a batch to reach the annotator")
        java.kill()

    def freeze_clusterers(self, wave: list[Article]) -> None:
        """Each in turn, so that one of them is the active one, and wakes to find itself deposed."""
        middle = len(wave) // 2
        for clusterer, half in zip(self.clusterers, (wave[:middle], wave[middle:]), strict=True):
            clusterer.signal_family(signal.SIGSTOP)
            post(self.stack, half)
            self.settle("freezing a clusterer")
            clusterer.signal_family(signal.SIGCONT)

    def freeze_clusterer_halfway(self, wave: list[Article]) -> None:
        """With its locks held, which the others must break."""
        with self._halfway("members", wave), self.store.read() as connection:
            holder = connection.scalars(select(clusterers.c.holder).where(clusterers.c.language == "en")).one()
            (active,) = (each for each in self.clusterers if f":{each.family()[0].pid}@" in holder)
            active.signal_family(signal.SIGSTOP)
        self.settle("freezing a clusterer")
        active.signal_family(signal.SIGCONT)

    def kill_rabbitmq(self, wave: list[Article]) -> None:
        with self._halfway("annotations", wave):
            self.rabbitmq.kill()
        self.rabbitmq.start()

    def crash_postgres(self, wave: list[Article]) -> None:
        with self._halfway("reports", wave):
            self.postgres.stop(signal.SIGQUIT)  # At once, and so with recovery from the log at the next start.
            self.postgres.start()

    def purge_queue(self, wave: list[Article]) -> None:
        """A batch lies in the queue only while the dispatcher believes in a worker that is not there."""
        self.coder.wait_until_ready()
        with self.store.read() as connection:
            coder = next(worker for worker in live_workers(connection) if worker.stage is Stage.CODER)
        self._kill(self.coder)
        post(self.stack, wave)

        def purged() -> Any:
            with self.store.write() as connection:
                check_in(connection, coder)
            return queue_of(Stage.CODER)(broker.default_channel).purge()

        with make_app(BrokerSettings(broker=self.stack.broker)).connection_for_write() as broker:
            wait_for(purged, "a batch to purge")

    def deliver_twice(self, wave: list[Article]) -> None:
        with self._halfway("reports", wave), closing(make_app(BrokerSettings(broker=self.stack.broker))) as app:
            for lease, keys in self._leased("annotated").items():
                send_batch(app, Batch(Stage.CODER, keys, lease))

    def poison(self, wave: list[Article]) -> None:
        with psycopg.connect(self.stack.db) as connection:
            connection.execute(REFUSE_POISON)
        poison = {"id": f"{POISON}-{len(self.poisoned)}", "text": "The database refuses to annotate this."}
        self.poisoned.append(post(self.stack, [wave[0], poison, *wave[1:]])[1])

    def _halfway(self, table: str, wave: list[Article]) -> AbstractContextManager[None]:
        return self._writing(table, lambda: post(self.stack, wave))

    @contextmanager
    def _writing(self, table: str, send: Callable[[], object]) -> Iterator[None]:
        with ThreadPoolExecutor(1) as client, closing(psycopg.connect(self.stack.db)) as connection:
            connection.execute(f"LOCK {table} IN SHARE MODE")
            posted = client.submit(send)
            wait_for(lambda: connection.execute(WRITERS_WAITING, [table]).fetchall()[0][0], f"a write to {table}")
            yield
        posted.result()

    def _kill(self, *processes: Process) -> None:
        for process in processes:
            process.kill()
        self._struck.update(processes)

    def _revive(self) -> None:
        while self._struck:
            self._struck.pop().launch()

    def _leased(self, state: str = "new") -> dict[str, list[str]]:
        query = select(progress.c.lease, progress.c.key).where(progress.c.state == state, progress.c.lease.is_not(None))
        batches: dict[str, list[str]] = {}
        with self.store.read() as connection:
            for lease, key in connection.execute(query):
                batches.setdefault(lease, []).append(key)
        return batches


@click.command()
@click.option("--rounds", default=1, show_default=True, help="Times that each fault strikes.")
@click.option("--wave", default=30, show_default=True, help="Articles posted for each fault.")
@click.option("--seed", default=1, show_default=True)
@rabbitmq_option
def main(rounds: int, wave: int, seed: int, rabbitmq_bin: str | None) -> None:
    faults = FAULTS * rounds
    articles = read_articles(ONE_DAY)[: len(faults) * wave]
    with servers(rabbitmq_bin) as (folder, postgres, rabbitmq):
        db = postgres.new_database()
        with Store(db, create=True) as store, Stack(folder, db, rabbitmq.url(), **SETTINGS) as stack:
            drill = Drill(stack, store, postgres, rabbitmq)
            struck = drill.run(faults, articles, seed)
            print_table(("Fault", "Seconds until all was done"), ((fault, f"{took:.1f}") for fault, took in struck))
            failed = [failure.key for failure in read_status(store, None).failures]
        ours, local = corrected_results(db), corrected_results(run_unbroken(folder / "local.db", articles))
    print(f"\n{len(failed)} documents failed, and {len(drill.poisoned)} were poisoned.\n")
    rows = ((kind, len(ours[kind]), len(local[kind]), ours[kind] == local[kind]) for kind in ours)
    print_table(("Rows", "Cluster", "Local run", "Equal"), rows)
    sys.exit(ours != local or sorted(failed) != sorted(drill.poisoned))


if __name__ == "__main__":
    main()
