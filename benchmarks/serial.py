"""The share of a run's CPU time that one process must do alone, and so how many cores one language can use.

The main process and the clusterer work side by side, so the slower of the two sets the limit. The clusterer is timed
apart, with a backlog, since its batches are full whenever it is the limit.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.common import ONE_DAY, measure, print_table, read_articles
from benchmarks.story_streams import Records, drain, queue
from eventmill.clusterer.stage import Clusterer
from eventmill.core.garbage import collect_seldom
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store

REPEATS = 3


def clusterer_seconds(db: Path, articles: Records) -> float:
    settings = load_settings(db=db)
    with Store(settings.db, create=True) as store:
        queue(store, settings, articles)
        started = time.process_time()
        drain(Clusterer(store, settings))
        return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=ONE_DAY)
    corpus = parser.parse_args().corpus
    collect_seldom()  # As in a worker.
    with tempfile.TemporaryDirectory() as folder:
        run, articles = measure("run", corpus, "--db", Path(folder, "run.db")).cpu_seconds, read_articles(corpus)
        alone = statistics.median(clusterer_seconds(Path(folder, f"{n}.db"), articles) for n in range(REPEATS))
    total = sum(run.values())
    parts = {"The whole run": total, "The main process": run["main"], "The clusterer": alone}
    rows = [[name, f"{own:.1f}", f"{own / total:.1%}", f"{total / own:.0f}"] for name, own in parts.items()]
    print_table(["Part", "Seconds of CPU", "Share", "Cores that it keeps busy"], rows)


if __name__ == "__main__":
    main()
