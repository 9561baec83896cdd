"""The articles behind the labels, which hold no text themselves."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.common import DATA, read_articles
from eventmill.core.records import Article, Document
from eventmill.core.sentences import split

FOLDER = Path(__file__).parent
CORPORA = {
    "one-day": DATA / "news" / "one-day.jsonl.gz",
    "us-politics": DATA / "news" / "us-politics.jsonl.gz",
    "stories": DATA / "stories" / "articles.jsonl.gz",
    "attacks": DATA / "incidents" / "attacks.jsonl.gz",
    "police": DATA / "incidents" / "police.jsonl.gz",
    "sentences": DATA / "events" / "news-sentences.jsonl",
}


@cache
def rows_of(corpus: str) -> dict[str, dict[str, Any]]:
    """A corpus's rows by name, such as `one-day:123`."""
    return {f"{corpus}:{row['id']}": row for row in read_articles(CORPORA[corpus])}


def corpus_of(name: str) -> str:
    return name.partition(":")[0]


def row_of(name: str) -> dict[str, Any]:
    return rows_of(corpus_of(name))[name]


def article_of(name: str) -> Article:
    row = row_of(name)
    return split(Document(key=name, id=name, title=row.get("title") or "", text=row["text"], date=row["date"]))


def is_held_out(row: dict[str, Any]) -> bool:
    """Whether one of the single sentences is set aside for final figures."""
    return int(hashlib.sha256(row["id"].encode()).hexdigest(), 16) % 5 == 0


def checksum(article: Article) -> str:
    """Changes when the text or its cutting into sentences does, either of which spoils the offsets."""
    return hashlib.sha256("\n".join(article.sentences).encode()).hexdigest()[:8]
