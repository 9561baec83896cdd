"""Annotates articles with no database, for `code`, the benchmarks and training."""

from collections.abc import Callable, Sequence

from ..core.marks import Annotated
from ..core.records import Article
from ..lexicon.load import Lexicon
from ..text.casing import for_parser
from .sifting import Marker, sift


def annotate_articles(
    articles: Sequence[Article], lexicon: Lexicon, mark: Marker | None, parse: Callable[[list[str]], list[str]]
) -> list[Annotated]:
    """`parse` is called only if some sentence needs a tree."""
    sifted = [(article, sift(article, lexicon, mark)) for article in articles]
    texts = [for_parser(article.sentences[n]) for article, passed in sifted for n in passed if passed[n].wants_tree]
    trees = iter(parse(texts) if texts else ())
    return [
        Annotated(article, passed, {n: next(trees) for n in passed if passed[n].wants_tree})
        for article, passed in sifted
    ]
