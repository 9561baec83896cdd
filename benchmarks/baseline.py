"""The speed that every ratio is taken against: CoreNLP with the settings in Biryani's code.

It is measured warm and alone, with no queue, database or coder, so it flatters Biryani.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import loky

from benchmarks.common import ONE_DAY, read_articles, text_bytes
from eventmill.annotator.corenlp.clients import Address, HttpClient
from eventmill.annotator.corenlp.install import install
from eventmill.annotator.corenlp.java import find_java
from eventmill.annotator.corenlp.process import JavaProcess
from eventmill.annotator.corenlp.properties import PARSER_MODEL

BIRYANI = {"annotators": "tokenize,ssplit,pos,parse", "parse.model": PARSER_MODEL, "outputFormat": "json"}
WARM_UP_BYTES, TIMED_BYTES = 500_000, 2_000_000
HEAP_MB = 6_144
TIMEOUT = 600


def baselines(*corpora: list[dict[str, Any]]) -> list[float]:
    """Bytes a second on a seeded sample of each corpus: an article a request, and a thread a core."""
    threads = loky.cpu_count()
    java = JavaProcess(find_java(), install(None), threads, TIMEOUT, BIRYANI, HEAP_MB)
    try:
        address = Address(java.url())
        _rate(address, _sample(corpora[0], WARM_UP_BYTES, seed=0), threads)
        return [_rate(address, _sample(corpus, TIMED_BYTES, seed=1), threads) for corpus in corpora]
    finally:
        java.stop()


def _sample(articles: list[dict[str, Any]], size: int, seed: int) -> list[dict[str, Any]]:
    count = round(len(articles) * size / text_bytes(articles))
    sample = random.Random(seed).sample(articles, min(count, len(articles)))
    return sorted(sample, key=lambda article: -len(article["text"]))  # So that no thread idles at the end.


def _rate(address: Address, articles: list[dict[str, Any]], threads: int) -> float:
    def parse(article: dict[str, Any]) -> None:
        HttpClient(address, TIMEOUT).annotate(f"{article.get('title', '')}\n\n{article['text']}", BIRYANI)

    started = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(parse, articles))
    return text_bytes(articles) / (time.perf_counter() - started)


if __name__ == "__main__":
    print(f"{baselines(read_articles(ONE_DAY))[0] / 1000:.1f} kB/s")
