"""Profiles as arrays of numbered terms. Shares are whole numbers, so no similarity depends on the order of a sum."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.profile import KEY_TERMS, PROFILE_TERMS, SQUASH, UNIT, Profile, as_unit

Numbers = NDArray[np.int64]

FLATTEN = 0.6
"""The power to which a story's weights are raised, so that it is also found by the words of its lesser angles."""


class Vector(NamedTuple):
    """Heaviest first. A story is compared by its shares, and what seeks a story by its weights, of length UNIT."""

    terms: Numbers
    weights: Numbers
    shares: Numbers
    """Each term's part of the profile, once that is flattened and of length UNIT."""

    def key_terms(self) -> list[int]:
        """The terms by which it is looked up."""
        terms: list[int] = self.terms[:KEY_TERMS].tolist()
        return terms


def vector_of(terms: Numbers, weights: Numbers) -> Vector:
    heaviest = (-weights).argsort(kind="stable")[: min(PROFILE_TERMS, int(np.count_nonzero(weights)))]
    weights = weights[heaviest]
    return Vector(terms[heaviest], weights, as_unit(weights**FLATTEN))


def shared_by(terms: Sequence[Numbers], weights: Sequence[Numbers]) -> Vector:
    """Some documents as one, over the terms that at least two have, so that one stray does not speak for all."""
    every = np.concatenate(terms)
    _, firsts, places, users = np.unique(every, return_index=True, return_inverse=True, return_counts=True)
    sums = np.zeros(len(every), np.int64)  # By first use, since that breaks ties and a term's number must not.
    sums[firsts] = np.bincount(places, np.concatenate(weights)) * (users > 1)
    return unit(vector_of(every, sums))


def unit(vector: Vector) -> Vector:
    """As heavy as one document."""
    return vector_of(vector.terms, as_unit(vector.weights))


class Terms(dict[str, int]):
    """Numbers each term as it is met. The numbers are never stored, and decide nothing."""

    def __init__(self) -> None:
        self._written: list[str] = []
        self._spread = np.zeros(0, np.int64)
        """A place for every term. All zeros between calls."""

    def __missing__(self, term: str) -> int:
        number = self[term] = len(self._written)
        self._written.append(term)
        return number

    def numbers(self, terms: Collection[str]) -> Numbers:
        numbers = np.fromiter(map(self.__getitem__, terms), np.int64, len(terms))
        self._spread = with_room(self._spread, len(self))
        return numbers

    def written(self, numbers: Iterable[int]) -> list[str]:
        return list(map(self._written.__getitem__, numbers))

    def vector(self, profile: Profile) -> Vector:
        return vector_of(self.numbers(profile.weights), np.fromiter(profile.weights.values(), np.int64))

    def profile(self, vector: Vector) -> Profile:
        terms = self.written(vector.terms.tolist())
        length = float((vector.weights ** (2 * SQUASH)).sum()) ** 0.5 or 1.0
        return Profile(dict(zip(terms, vector.weights.tolist(), strict=True)), length)

    def add(self, one: Vector, other: Vector) -> Vector:
        spread = self._spread
        spread[other.terms] = other.weights
        summed = one.weights + spread[one.terms]
        spread[one.terms] = 0
        only_other = spread[other.terms]
        spread[other.terms] = 0
        return vector_of(np.concatenate((one.terms, other.terms)), np.concatenate((summed, only_other)))

    def similarities(self, one: Vector, others: Sequence[Vector]) -> list[float]:
        """The cosines between the weights of one and the shares of the others, none of which may be empty."""
        if not others:
            return []
        terms, _, shares = zip(*others, strict=True)
        self._spread[one.terms] = one.weights
        products = self._spread[np.concatenate(terms)] * np.concatenate(shares)
        self._spread[one.terms] = 0
        found: list[float] = (np.add.reduceat(products, [0, *accumulate(map(len, terms[:-1]))]) / UNIT**2).tolist()
        return found


def with_room(counts: Numbers, size: int) -> Numbers:
    """At least so long, with zeros added."""
    return counts if size <= len(counts) else np.concatenate((counts, np.zeros(size, np.int64)))
