"""Finds an article's terms, entities and candidate phrases. No dictionary is used, so none can move a story."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from urllib.parse import unquote

from ..core.features import READ_CHARACTERS, TITLE_CHARACTERS, Features, count_terms
from ..core.names import name_spans
from ..core.records import Article
from ..core.terms import Vocabulary, tokens, vocabulary

MOST_ENTITIES = 8
MOST_PHRASES = 28
LONGEST_PHRASE = 5
LEAD_TOKENS = 60
NAMED_TOKENS = 250
LONGEST_ADDRESS = 400
SLUG_WORDS = 3
"""A part of an address with fewer words names a section of the site."""

_OUTLET_IN_TITLE = re.compile(r"(?<=.{25}) [-|–—](?: [A-Z]\S*){1,4}$")
_PATH = re.compile(r"\w+://[^/?#]+/([^?#]*)")
_EXTENSION = re.compile(r"\.\w+$")
_SLUG_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{3,20}(?![^\W_])")

Name = tuple[str, ...]


def extract_features(article: Article) -> bytes:
    document = article.document
    words = vocabulary(document.language)
    title = tokens(_OUTLET_IN_TITLE.sub("", document.title[:TITLE_CHARACTERS]))
    body = tokens(document.text[:READ_CHARACTERS])
    named = body[:NAMED_TOKENS] or title
    mentions = Counter(tuple(named[first:end]) for first, end in name_spans(named, words))
    phrases = {words.key(name.split()): name for name in _entities(mentions, words)}
    entities = len(phrases)
    short_names = [name for name, _ in mentions.most_common(MOST_ENTITIES) if " ".join(name) not in words.aliases]
    for phrase in chain(short_names, _phrases([*title, ".", *body[:LEAD_TOKENS]], words)):
        if len(phrases) == MOST_PHRASES:
            break
        phrases.setdefault(words.key(phrase), " ".join(phrase))
    terms = count_terms(title, body, words, _slug(document.url or ""))
    return Features(terms, phrases, entities).encode()


def _slug(url: str) -> list[str]:
    """The words by which an address names its article. They often say what a terse headline leaves out."""
    path = _PATH.match(unquote(url[:LONGEST_ADDRESS]))
    parts = (_SLUG_WORD.findall(_EXTENSION.sub("", part)) for part in path[1].lower().split("/")) if path else ()
    return [word for part in parts if len(part) >= SLUG_WORDS for word in part]


def _phrases(text: Sequence[str], words: Vocabulary) -> Iterator[Sequence[str]]:
    """Each pair of neighbouring terms, and each whole run of more that is short enough."""
    for is_term, group in groupby(text, lambda token: bool(words[token])):
        run = list(group) if is_term else []
        yield from pairwise(run)
        if 2 < len(run) <= LONGEST_PHRASE:
            yield run


def _entities(mentions: Counter[Name], words: Vocabulary) -> list[str]:
    """Commonest first, each under its fullest name: "Pompeo" counts for "Mike Pompeo", and initials likewise."""
    fuller: dict[Name, Name] = {}
    for name in mentions:
        if len(name) > 1:
            fuller.setdefault(name[-1:], name[-2:] if name[-2][0].isupper() else name)
            fuller.setdefault(("".join(word[0] for word in name),), name)
    counts: Counter[str] = Counter()
    for name, count in mentions.items():
        short = name[-1:]  # Where the surname also stands alone, what comes before the last two words is a title.
        written = " ".join(fuller.get(short, name) if short in mentions else name)
        counts[words.aliases.get(written, written)] += count
    return [name for name, _ in counts.most_common(MOST_ENTITIES)]
