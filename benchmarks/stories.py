"""The clusterer's accuracy, its speed and memory as the stream grows, and the speed of search.

The stream is one real day of news, copied several times a day with its rarer words changed, so that each copy has
stories of its own. Four copies a day keep about 20,000 stories live. The clusterer is timed in seconds of CPU.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from unittest import mock

import psutil
from msgspec.structs import replace
from sqlalchemy import func, select

from benchmarks.common import DATA, ONE_DAY, print_table, read_articles
from benchmarks.story_streams import Records, drain, half, queue_annotated, reordered, scores_of, thinned
from eventmill.annotator.features import extract_features
from eventmill.clusterer import storage
from eventmill.clusterer.clustering import Clustering
from eventmill.clusterer.stage import BATCH, Clusterer
from eventmill.core.features import Features, decode_features
from eventmill.core.garbage import collect_seldom
from eventmill.core.records import CODED_LANGUAGE, Article, Document
from eventmill.core.settings import Settings, load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.story_tables import stories
from eventmill.formats.document import make_document
from eventmill.query.stories import reading

COMMON_SHARE = 0.04
SEARCHES = 100
TRIALS = 20

Rows = Iterator[Sequence[object]]


def accuracy() -> Rows:
    """On the half of the stories that settings are not chosen on, and on all."""
    whole = [read_articles(DATA / "stories" / f"{name}.jsonl.gz") for name in ("articles", "headlines")]
    for part in ("set aside", "all"):
        articles, headlines = (one if part == "all" else half(one, held_out=True) for one in whole)
        trials: dict[str, Sequence[Records]] = {
            f"articles, mean of {TRIALS} orders": [reordered(articles, seed) for seed in range(TRIALS)],
            f"a thin feed of articles, mean of {TRIALS} draws": [thinned(articles, seed) for seed in range(TRIALS)],
            "headlines": [headlines],
            "a thin feed of headlines, mean of 3 draws": [thinned(headlines, seed) for seed in range(3)],
        }
        for name, streams in trials.items():
            scores = list(zip(*map(scores_of, streams), strict=True))
            means = (f"{statistics.mean(own):.3f}" for own in scores)
            yield name, part, *means, f"{min(scores[0]):.3f} to {max(scores[0]):.3f}"


class Stream:
    def __init__(self, settings: Settings, size: int | None) -> None:
        self.documents = [make_document(record, settings) for record in read_articles(ONE_DAY)[:size]]
        self.features = [extract_features(Article(document, [])) for document in self.documents]
        counts = Counter(term for packed in self.features for term in decode_features(packed).terms)
        self.common = {term for term, count in counts.items() if count > COMMON_SHARE * len(self.documents)}

    def copy(self, number: int, day: int) -> tuple[list[Document], list[bytes]]:
        shift = timedelta(days=day)
        documents = [
            replace(one, key=f"{one.key}{number}", date=(datetime.fromisoformat(str(one.date)) + shift).isoformat())
            for one in self.documents
        ]
        return documents, [self._renamed(decode_features(packed), number) for packed in self.features]

    def _renamed(self, features: Features, number: int) -> bytes:
        terms = {
            term if term in self.common else f"{term}{number or ''}": uses for term, uses in features.terms.items()
        }
        phrases = {key + number: phrase for key, phrase in features.phrases.items()}
        return replace(features, terms=terms, phrases=phrases).encode()


def growth(
    store: Store, settings: Settings, stream: Stream, days: int, copies: int, at_dawn: Callable[[], None]
) -> Rows:
    clusterer, count = Clusterer(store, settings), copies * len(stream.documents)
    own = psutil.Process().memory_info().rss
    for day in range(days):
        for number in range(day * copies, (day + 1) * copies):
            queue_annotated(store, *stream.copy(number, day))
        at_dawn()
        started = time.process_time()
        drain(clusterer)
        rate, memory = count / (time.process_time() - started), psutil.Process().memory_info().rss - own
        with store.read() as connection:
            total = connection.scalar(select(func.count()).select_from(stories))
        yield day + 1, f"{count * (day + 1):,}", f"{total:,}", f"{rate:,.0f}", f"{memory / 1e6:,.0f}"


def spikes_a_second(store: Store, calls: Sequence[Any]) -> float:
    """The last day's spikes once more, each given a profile, matched with the live stories and stored."""
    clustering = calls[-1][0]
    for _, *arguments in calls:  # Going back to dawn loads that time's stories again, which a stream never does.
        clustering.spike(*arguments)
    clustering.changes.clear()
    started = time.process_time()
    for first in range(0, len(calls), BATCH):
        for _, *arguments in calls[first : first + BATCH]:
            clustering.spike(*arguments)
        with store.write() as connection:
            storage.save_spikes(connection, CODED_LANGUAGE, clustering.changes)
        clustering.changes.clear()
    return len(calls) / (time.process_time() - started)


def searches(store: Store, stream: Stream) -> Rows:
    chosen = random.Random(0).choices(stream.documents, k=SEARCHES)
    common = sorted(stream.common)
    kinds: dict[str, Sequence[dict[str, Any]]] = {
        "three words of a title": [{"text": " ".join(one.title.split()[:3])} for one in chosen],
        "one common word": [{"text": word} for word in random.Random(0).choices(common, k=SEARCHES)],
        "an article": [{"article": one.text} for one in chosen],
        "a story": [{"story": 1}] * 10,
        "no query": [{}] * 10,
    }
    for kind, queries in kinds.items():
        spent = sorted(_milliseconds(store, query) for query in queries)
        yield kind, f"{statistics.median(spent):.0f}", f"{spent[len(spent) * 95 // 100]:.0f}"


def _milliseconds(store: Store, query: dict[str, Any]) -> float:
    started = time.perf_counter()
    with store.read() as connection:
        reading.search(connection, **query)
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=5, help="the stream's length; 0 measures accuracy instead")
    parser.add_argument("--copies", type=int, default=4)
    parser.add_argument("--articles", type=int, help="use only so many of the day's articles")
    parser.add_argument("--db", help="an empty PostgreSQL database, in place of a temporary SQLite file")
    options = parser.parse_args()
    collect_seldom()  # As in a worker.
    if not options.days:
        print_table(["Stream", "Stories", "B-cubed F1", "Precision", "Recall", "Range of F1"], accuracy())
        return
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(db=options.db or Path(folder, "stream.db"))
        with Store(settings.db, create=True) as store:
            stream = Stream(settings, options.articles)
            with mock.patch.object(Clustering, "spike", autospec=True, side_effect=Clustering.spike) as spiked:
                rows = growth(store, settings, stream, options.days, options.copies, spiked.reset_mock)
                print_table(["Day", "Articles so far", "Stories so far", "Articles a second", "Memory added, MB"], rows)
            print(f"\nSpikes a second: {spikes_a_second(store, [call.args for call in spiked.call_args_list]):,.0f}")
            print()
            print_table(["Search by", "Median, ms", "95th percentile, ms"], searches(store, stream))


if __name__ == "__main__":
    main()
