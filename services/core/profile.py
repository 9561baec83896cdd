"""Profiles and their similarity. Every sum is exact, so none depends on the order of its parts."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice, repeat
from operator import itemgetter, mul
from typing import TYPE_CHECKING, Any, Self

import msgspec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

UNIT = 10_000
PROFILE_TERMS = 100
KEY_TERMS = 20
SQUASH = 0.8
"""The power to which weights are raised, so that a few heavy terms cannot decide a match alone."""
PRIOR_STORIES, PRIOR_USES = 10, 1
"""What is assumed of every term before anything has been seen, so that a cold start weighs terms alike."""
RARITY = 1.25
"""The power to which the logarithm of a term's lift is raised."""


class Profile(msgspec.Struct, frozen=True, array_like=True, gc=False):
    weights: dict[str, int] = {}
    """Heaviest first."""
    length: float = 1.0

    @classmethod
    def of(cls, weights: Mapping[str, int]) -> Self:
        heaviest = dict(sorted(weights.items(), key=itemgetter(1), reverse=True)[:PROFILE_TERMS])
        return cls(heaviest, math.hypot(*map(pow, heaviest.values(), repeat(SQUASH))) or 1.0)

    @classmethod
    def unit(cls, weights: Mapping[str, float]) -> Self:
        scale = UNIT / (math.hypot(*weights.values()) or 1)
        return cls.of({term: int(weight * scale) for term, weight in weights.items()})

    def __sub__(self, other: Self) -> Self:
        left = ((term, weight - other.weights.get(term, 0)) for term, weight in self.weights.items())
        return self.of({term: weight for term, weight in left if weight > 0})

    def key_terms(self) -> Iterable[str]:
        """The terms by which it is looked up."""
        return islice(self.weights, KEY_TERMS)

    def similarity(self, other: Self) -> float:
        """The cosine of the squashed weights."""
        shared = self.weights.keys() & other.weights.keys()
        products = map(mul, map(self.weights.__getitem__, shared), map(other.weights.__getitem__, shared))
        return math.fsum(map(pow, products, repeat(SQUASH))) / (self.length * other.length)


decode_profile = msgspec.msgpack.Decoder(Profile).decode


def weigh(uses: Iterable[int], in_stories: "ArrayLike", stories: int) -> "NDArray[np.int64]":
    """A document's weights: each term's lift over the background, squashed by a logarithm, times the root of its uses.

    The background counts stories and not documents, or a large story would make its own words look common.
    """
    import numpy as np

    lifts = (stories + PRIOR_STORIES) / (np.minimum(in_stories, stories) + PRIOR_USES)
    return as_unit(np.sqrt(np.fromiter(uses, np.float64)) * np.log(lifts) ** RARITY)


def as_unit(weights: "NDArray[Any]") -> "NDArray[np.int64]":
    """Whole numbers in the same proportions, of length UNIT."""
    whole: NDArray[np.int64] = (weights * (UNIT / (math.sqrt((weights * weights).sum()) or 1))).astype("int64")
    return whole
