"""Every feature through every interface that offers it, on a small and a large input. Times are in seconds.

Through the command line a time is that of the whole process. The others are already running, as they would be in use.
"""

import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import requests

import eventmill
from benchmarks.cluster_common import post, seconds_until_none, servers
from benchmarks.common import EVENTMILL, ROOT, US_POLITICS, print_table, read_articles, text_bytes, write_articles
from eventmill.core.store.database import Store
from infra.stack.services import Stack

LARGE = slice(5_000, 6_001)
QUERY = "president talks"
REPEATS = 5
WARMING = "Peru praised Chile."
"""Coded first. The timed text is coded only once, since the extractor remembers the sentences that it has read."""
INTERFACES = ("Command line", "Python", "REST", "Celery")
Times = dict[str, float]


def timed(action: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        started = time.perf_counter()
        action()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(repeats))


def command_line(corpus: Path, text: str, folder: Path) -> Times:
    def run(*arguments: object, repeats: int = REPEATS) -> float:
        command = [*EVENTMILL, *map(str, arguments)]
        return timed(partial(subprocess.run, command, cwd=folder, capture_output=True, check=True), repeats)

    return {
        "--help": run("--help"),
        "ingest": run("ingest", corpus, "--db", "ingested.db", repeats=1),
        "run": run("run", corpus, repeats=1),
        "recode": run("recode", repeats=1),
        "code": run("code", text, repeats=1),
        "status": run("status"),
        "all reports as CSV": run("export", "reports", "-o", "reports.csv"),
        "one country's events": run("export", "events", "--country", "CHL"),
        "panel": run("export", "panel"),
        "story search": run("stories", QUERY),
    }


def python(corpus: Path, text: str, folder: Path) -> Times:
    eventmill.code(WARMING)
    with eventmill.Mill(folder / "python.db") as mill, eventmill.Mill(folder / "added.db") as other:
        return {
            "ingest": timed(lambda: other.add(corpus)),
            "run": timed(lambda: mill.run(corpus)),
            "recode": timed(mill.recode),
            "code": timed(lambda: eventmill.code(text)),
            "status": timed(mill.status, REPEATS),
            "all reports as CSV": timed(lambda: mill.export("reports", folder / "reports.csv"), REPEATS),
            "one country's events": timed(lambda: mill.events(country="CHL"), REPEATS),
            "panel": timed(mill.panel, REPEATS),
            "story search": timed(lambda: mill.search(QUERY), REPEATS),
        }


def rest(corpus: Path, text: str, stack: Stack) -> Times:
    def ask(path: str) -> float:
        request = partial(requests.get, f"{stack.url}/api/v1/{path}")
        request().raise_for_status()
        return timed(request, REPEATS)

    def code(text: str) -> None:
        requests.post(f"{stack.url}/api/v1/code", json={"text": text}).raise_for_status()

    stack.api()
    stack.start()
    code(WARMING)
    coding = timed(partial(code, text))
    posting = timed(partial(post, stack, read_articles(corpus), backfill=True))
    with Store(stack.db) as store:
        working = seconds_until_none(store, pause=0.02)
    return {
        "ingest": posting,
        "run": posting + working,
        "code": coding,
        "status": ask("status"),
        "all reports as CSV": ask("reports?format=csv"),
        "one country's events": ask("events?country=CHL"),
        "panel": ask("panel"),
        "story search": ask(f"stories?q={QUERY}"),
    }


def celery(corpus: Path, stack: Stack) -> Times:
    with eventmill.Mill(stack.db, broker=stack.broker) as mill:
        ingest = timed(lambda: mill.add(corpus))
        for stage in ("annotator", "coder", "clusterer"):
            stack.worker(stage)
        stack.start()
        return {"ingest": ingest, "run": ingest + timed(mill.run), "recode": timed(mill.recode)}


def main() -> None:
    *large, other = read_articles(US_POLITICS)[LARGE]
    inputs = {
        "small": (read_articles(ROOT / "examples" / "news.jsonl"), "Kenyan police arrested twelve union leaders."),
        "large": (large, other["text"][:5_000]),
    }
    table: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with servers(None) as (scratch, postgres, rabbitmq):
        for size, (articles, text) in inputs.items():
            print(
                f"{size}: {len(articles):,} articles, {text_bytes(articles):,} bytes; `code`: {len(text):,} characters"
            )
            (folder := scratch / size).mkdir()
            corpus = write_articles(folder / "corpus.jsonl", articles)
            times = [command_line(corpus, text, folder), python(corpus, text, folder)]
            with Stack(folder, str(folder / "served.db"), broker="") as stack:
                times.append(rest(corpus, text, stack))
            with Stack(folder, postgres.new_database(), rabbitmq.new_virtual_host()) as stack:
                times.append(celery(corpus, stack))
            for interface, measured in zip(INTERFACES, times, strict=True):
                for feature, seconds in measured.items():
                    table[feature][interface].append(f"{seconds:.3f}" if seconds < 1 else f"{seconds:.1f}")
    rows = ([feature, *(" / ".join(cells[name]) for name in INTERFACES)] for feature, cells in table.items())
    print_table(["Feature, small / large", *INTERFACES], rows)


if __name__ == "__main__":
    main()
