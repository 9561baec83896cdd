"""What the annotator tells the clusterer about a document."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import ceil

import msgspec

from .terms import Vocabulary

MOST_TERMS = 50
READ_CHARACTERS = 2_500
TITLE_CHARACTERS = 300
TITLE_WEIGHT, ADDRESS_WEIGHT = 20, 6
LEADS = (25, 50, 100, None)
"""A word of the text counts once for each of these openings that holds it."""
PARTS = 4
"""Uses are counted in quarters, so that they stay small whole numbers."""


class Features(msgspec.Struct, frozen=True, array_like=True):
    terms: dict[str, int]
    """The commonest terms, each with its weighted count of uses."""
    phrases: dict[int, str]
    """The phrases that may spike, by key and as written. The entities come first."""
    entities: int = 0

    def names(self) -> list[tuple[int, str]]:
        return list(self.phrases.items())[: self.entities]

    def encode(self) -> bytes:
        return msgspec.msgpack.encode(self)


decode_features = msgspec.msgpack.Decoder(Features).decode


def count_terms(
    title: Sequence[str], body: Sequence[str], vocabulary: Vocabulary, address: Sequence[str] = ()
) -> dict[str, int]:
    """News puts what matters first, so the title and the lead count extra, and of equals the earlier is kept."""
    counts = Counter(dict.fromkeys(map(vocabulary.__getitem__, title), TITLE_WEIGHT))
    terms = list(map(vocabulary.__getitem__, body))
    for end in LEADS:
        counts.update(terms[:end])
    counts.update(dict.fromkeys(map(vocabulary.__getitem__, address), ADDRESS_WEIGHT))
    del counts[""]
    shares = _shares_in_names(body, terms)
    parts = Counter({term: ceil(PARTS * count * shares.get(term, 1)) for term, count in counts.items()})
    return dict(parts.most_common(MOST_TERMS))


def _shares_in_names(body: Sequence[str], terms: Sequence[str]) -> dict[str, float]:
    """The words of a name are one piece of evidence, so they share one use. Gives each word's mean share."""
    capitals = [term if token[0].isupper() else "" for token, term in zip(body, terms, strict=True)]
    uses, shares = Counter(terms), dict[str, float]()
    for name in (list(run) for is_name, run in groupby(capitals, bool) if is_name):
        for term in name:
            shares[term] = shares.get(term, 1) - (1 - 1 / len(name)) / uses[term]
    return shares
