"""Every labelled article with its text, by the part that it may be used for."""

from functools import cache
from typing import NamedTuple

from eventmill.core.records import Article

from .corpora import FOLDER, article_of, checksum
from .examples import EXAMPLES, read_examples
from .labels import Labelled, read_labels
from .parts import Part, read_drawn, share

JUDGE_SHARE = 0.2
"""Of single sentences and made-up examples, none of which are set aside here."""


class Example(NamedTuple):
    article: Article
    labels: Labelled


def material(*parts: Part) -> list[Example]:
    return [example for example in _everything() if _part(example.labels.article) in parts]


def labelled_articles(turn: str) -> list[Example]:
    examples = [Example(article_of(one.article), one) for one in read_labels(FOLDER / "labels" / f"{turn}.jsonl")]
    if changed := [labels.article for article, labels in examples if labels.checksum != checksum(article)]:
        raise ValueError(f"The sentences of {len(changed)} articles are not those that were labelled: {changed[:3]}")
    return examples


@cache
def _everything() -> list[Example]:
    made_up = [Example(*pair) for path in sorted(EXAMPLES.glob("*.txt")) for pair in read_examples(path)]
    return [*labelled_articles("first"), *made_up]


def _part(name: str) -> Part:
    if drawn := read_drawn().get(name):
        return drawn.part
    return "judge" if share(name) < JUDGE_SHARE else "extractor"
