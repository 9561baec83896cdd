"""The gate: a linear model over words, which passes only the sentences that may tell of a political act."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat

import msgspec

from ..core.models import MODELS

GATE = "gate.json"
STEM = 7
"""Letters. Cutting words short is a far quicker stemmer than any other."""
OPENING = 1_500
"""The characters that show what an article is about."""
SHORT = 3
"""An article of this many sentences says too little of its subject, and passes whole."""
SETTING = 0.5
"""A word such as "attack" means less among sentences that tell of no act."""
_WORD = re.compile(rf"([a-z]{{2,{STEM}}})[a-z]*")


class Gate(msgspec.Struct, frozen=True):
    article: Mapping[str, float]
    sentence: Mapping[str, float]
    """Each stem's weight, and under other names those of `bias`, `topic` and `position`."""
    threshold: float

    def topic(self, sentences: Sequence[str]) -> float:
        """How much the article's opening is of the kind that tells of political acts."""
        stems = article_stems(sentences)
        return math.fsum(map(self.article.get, stems, repeat(0))) / math.sqrt(len(stems) or 1)

    def relevances(self, sentences: Sequence[str]) -> list[float]:
        """The log-odds that each sentence tells of an act, with a share of their mean."""
        weights = self.sentence
        prior = weights["#bias"] + weights["#topic"] * self.topic(sentences)
        own = [
            prior + weights["#position"] * earliness(number) + math.fsum(map(weights.get, stems_of(text), repeat(0)))
            for number, text in enumerate(sentences)
        ]
        setting = SETTING * math.fsum(own) / (len(own) or 1)
        return [odds + setting for odds in own]

    def passes(self, relevance: float, sentences: Sequence[str]) -> bool:
        return relevance >= self.threshold or len(sentences) <= SHORT


def stems_of(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def article_stems(sentences: Sequence[str]) -> set[str]:
    return stems_of(" ".join(sentences[:30])[:OPENING])


def earliness(number: int) -> float:
    return 3 / (3 + number)


@cache
def load_gate() -> Gate:
    return msgspec.json.decode((MODELS / GATE).read_bytes(), type=Gate)
