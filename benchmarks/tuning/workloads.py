"""Six jobs made of real news. Scale multiplies their length, except for the trickle, whose arrivals set its time."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec

from eventmill.core.records import Document
from eventmill.core.settings import Settings
from eventmill.formats.document import make_document

from ..common import DATA, ONE_DAY, US_POLITICS, read_articles

WORKLOADS = ("steady", "changing", "skewed", "slow worker", "joining", "trickle")
TEXT_BYTES = 1_200_000
HEADLINES = 1_500
JOINS_AFTER = 3
TRICKLE, TRICKLE_GAP = 30, 0.08


@dataclass(frozen=True)
class Workload:
    documents: list[Document]
    slowness: float = 1
    """How many times as long the last worker takes."""
    joins_after: float = 0
    """Seconds before the last worker takes anything."""
    gap: float = 0
    """Seconds between arrivals. With none, all wait from the start."""


def make_workload(name: str, settings: Settings, scale: float) -> Workload:
    def read(*paths: Path) -> Iterator[Document]:
        return (make_document(record, settings) for path in paths for record in read_articles(path))

    size, news = TEXT_BYTES * scale, read(ONE_DAY, US_POLITICS)
    match name:
        case "changing":
            headlines = _by_date(islice(read(DATA / "stories" / "headlines.jsonl.gz"), round(HEADLINES * scale)))
            return Workload(headlines + _first_bytes(read(US_POLITICS), size / 2))
        case "skewed":
            return Workload(_first_bytes(_skewed(news), size))
        case "slow worker":
            return Workload(_first_bytes(news, size), slowness=3)
        case "joining":
            return Workload(_first_bytes(news, size), joins_after=JOINS_AFTER * scale)
        case "trickle":
            return Workload(_by_date(islice(news, TRICKLE)), gap=TRICKLE_GAP)
    return Workload(_first_bytes(news, size))


def _skewed(articles: Iterator[Document]) -> Iterator[Document]:
    """Mostly first paragraphs. One in a hundred is a digest of fifty articles, and these hold most of the text."""
    draw = random.Random(0)
    for article in articles:
        if draw.random() < 0.01:
            text = "\n".join(other.text for other in islice(articles, 50))
        else:
            text = article.text.partition("\n")[0][:500]
        yield msgspec.structs.replace(article, text=text)


def _first_bytes(documents: Iterable[Document], size: float) -> list[Document]:
    taken = []
    for document in documents:
        taken.append(document)
        if (size := size - len((document.title + document.text).encode())) <= 0:
            break
    return _by_date(taken)


def _by_date(documents: Iterable[Document]) -> list[Document]:
    return sorted(documents, key=lambda document: document.date or "")
