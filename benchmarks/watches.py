"""With many watches: how soon a posted article's alert reaches a webhook, and what they add to a run."""

import itertools
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue

import click
import requests

from eventmill import Mill
from eventmill.query.names.regions import builtin_countries
from infra.stack.process import Process, free_port

from .common import EVENTMILL, ONE_DAY, Measured, measure, print_table, read_articles, write_articles

ASKED: list[dict[str, object]] = [
    {"root": "18,19,20"},
    {"root": "14"},
    {"min_killed": 5},
    {"role": "MIL", "min_independent": 2},
    {"kind": "stories"},
]
"""Each country has these watches."""
ATTACKED = [
    *(("Gao", "Mali"), ("Maiduguri", "Nigeria"), ("Kabul", "Afghanistan"), ("Mogadishu", "Somalia")),
    *(("Mosul", "Iraq"), ("Aleppo", "Syria"), ("Benghazi", "Libya"), ("Aden", "Yemen"), ("Quetta", "Pakistan")),
    *(("Diffa", "Niger"), ("Cali", "Colombia"), ("Garissa", "Kenya")),
]


@contextmanager
def webhook() -> Iterator[tuple[str, "Queue[float]"]]:
    """Its URL, and the times at which messages come."""
    arrivals: Queue[float] = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            arrivals.put(time.perf_counter())
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"json://127.0.0.1:{server.server_port}/", arrivals
        server.shutdown()


def add_watches(db: Path, count: int, url: str) -> None:
    """No two are alike. The last is on all violence, and is the one that is sent."""
    countries = sorted({code for part in ("Africa", "Americas", "Asia", "Europe") for code in builtin_countries(part)})
    with Mill(db) as mill:
        for number, (country, asked) in enumerate(itertools.islice(itertools.product(countries, ASKED), count - 1)):
            mill.add_watch(f"Watch {number}", place_country=country, **asked)  # type: ignore[arg-type]
        mill.add_watch("Violence", root="18,19,20", notify=url)


def seconds_until_delivered(db: Path, arrivals: "Queue[float]") -> Iterator[float]:
    port, log = free_port(), db.with_suffix(".log")
    command = [*EVENTMILL, "serve", "--db", str(db), "--port", str(port)]
    with Process(command, log, ready=lambda: " is at " in log.read_text()):
        for town, country in ATTACKED:
            text = f"Rebels attacked government troops in {town}, {country}, today and killed 12 soldiers."
            started = time.perf_counter()
            article = {"text": text, "date": datetime.now(UTC).isoformat()}
            requests.post(f"http://127.0.0.1:{port}/api/v1/documents", json=article).raise_for_status()
            yield arrivals.get(timeout=120) - started
            time.sleep(2)  # Until the server is idle again, and any second alert has come.
            while not arrivals.empty():
                arrivals.get()


def _costs(without: list[Measured], watched: list[Measured]) -> Iterator[list[str]]:
    """Medians. Watches work in the main process, whose CPU time varies far less than a whole run's does."""
    for name, runs in (("without", without), ("with", watched)):
        yield [f"A run {name} the watches", f"{statistics.median(run.seconds for run in runs):.1f} s"]
    before, after = (statistics.median(run.cpu_seconds["main"] for run in runs) for runs in (without, watched))
    total = statistics.median(sum(run.cpu_seconds.values()) for run in watched)
    yield ["CPU time that they add", f"{after - before:.1f} s, {(after - before) / total:.1%} of the run's"]


@click.command()
@click.option("--watches", default=1_000, show_default=True)
@click.option("--documents", default=10_000, show_default=True, help="Articles of one day, moved to today, for a run.")
@click.option("--repeats", default=3, show_default=True, help="Runs with and without the watches.")
def main(watches: int, documents: int, repeats: int) -> None:
    today = datetime.now(UTC).date().isoformat()
    articles = [article | {"date": today + article["date"][10:]} for article in read_articles(ONE_DAY)[:documents]]
    with tempfile.TemporaryDirectory() as name, webhook() as (url, arrivals):
        folder = Path(name)
        add_watches(folder / "watches.db", watches, url)
        empty, corpus = (folder / "watches.db").read_bytes(), write_articles(folder / "today.jsonl", articles)
        _, *waits = seconds_until_delivered(folder / "watches.db", arrivals)
        rows = [
            ["From post to delivered alert, median", f"{statistics.median(waits):.2f} s"],
            [f"From post to delivered alert, slowest of {len(waits)}", f"{max(waits):.2f} s"],
        ]
        runs: dict[str, list[Measured]] = {"without": [], "with": []}
        for repeat, kind in itertools.product(range(repeats), runs):
            (db := folder / f"{kind}{repeat}.db").write_bytes(empty if kind == "with" else b"")
            runs[kind].append(measure("run", corpus, "--db", db))
        rows += _costs(runs["without"], runs["with"]) if repeats else []
    print_table([f"With {watches:,} watches", "Result"], rows)


if __name__ == "__main__":
    main()
