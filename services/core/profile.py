"""Profiles and their similarity. Every sum is exact, so none depends on the order of its parts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice, repeat
from operator import itemgetter, mul
from typing import Self

import msgspec

UNIT = 10_000
PROFILE_TERMS = 80
KEY_TERMS = 20
SQUASH = 0.8
"""The power to which weights are raised, so that a few heavy terms cannot decide a match alone."""
PRIOR_STORIES, PRIOR_USES = 10, 2
"""What is assumed of every term before anything has been seen, so that a cold start weighs terms alike."""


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

    @classmethod
    def shared(cls, profiles: Iterable[Self]) -> Self:
        """Their sum over the terms that at least two have, so that one stray article does not speak for all."""
        found: dict[str, list[int]] = defaultdict(list)
        for profile in profiles:
            for term, weight in profile.weights.items():
                found[term].append(weight)
        return cls.of({term: sum(weights) for term, weights in found.items() if len(weights) > 1})

    def __add__(self, other: Self) -> Self:
        own = self.weights
        return (
            self.of(own | {term: own.get(term, 0) + weight for term, weight in other.weights.items()}) if own else other
        )

    def __sub__(self, other: Self) -> Self:
        left = ((term, weight - other.weights.get(term, 0)) for term, weight in self.weights.items())
        return self.of({term: weight for term, weight in left if weight > 0})

    def key_terms(self) -> Iterable[str]:
        """The terms by which it is looked up."""
        return islice(self.weights, KEY_TERMS)

    def key_shares(self) -> dict[str, int]:
        """Each key term's part of the profile, once that is squashed and of length UNIT."""
        scale = UNIT / self.length
        return {term: int(weight**SQUASH * scale) for term, weight in islice(self.weights.items(), KEY_TERMS)}

    def similarity(self, other: Self) -> float:
        """The cosine of the squashed weights."""
        shared = self.weights.keys() & other.weights.keys()
        products = map(mul, map(self.weights.__getitem__, shared), map(other.weights.__getitem__, shared))
        return math.fsum(map(pow, products, repeat(SQUASH))) / (self.length * other.length)


decode_profile = msgspec.msgpack.Decoder(Profile).decode


def weigh(uses: Mapping[str, int], in_stories: Iterable[int], stories: int) -> Profile:
    """A document's profile: each term's lift over the background, squashed by a logarithm, times the root of its uses.

    The background counts stories and not documents, or a large story would make its own words look common.
    """
    total, root, log = stories + PRIOR_STORIES, math.sqrt, math.log
    return Profile.unit(
        {
            term: root(used) * log(total / ((count if count < stories else stories) + PRIOR_USES))
            for (term, used), count in zip(uses.items(), in_stories, strict=False)
        }
    )
