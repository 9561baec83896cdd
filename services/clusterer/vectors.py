"""Profiles as arrays of numbered terms. Shares are whole numbers, so no similarity depends on the order of a sum."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.profile import KEY_TERMS, PROFILE_TERMS, SQUASH, UNIT, Profile, as_unit

Numbers = NDArray[np.int64]


class Vector(NamedTuple):
    """Heaviest first."""

    terms: Numbers
    weights: Numbers
    shares: Numbers
    """Each term's part of the profile, once that is squashed and of length UNIT."""
    length: float

    def keys(self) -> tuple[list[int], Numbers]:
        """The terms by which it is looked up, and their shares."""
        return self.terms[:KEY_TERMS].tolist(), self.shares[:KEY_TERMS]


def vector_of(terms: Numbers, weights: Numbers) -> Vector:
    heaviest = (-weights).argsort(kind="stable")[: min(PROFILE_TERMS, int(np.count_nonzero(weights)))]
    weights = weights[heaviest]
    squashed = weights**SQUASH
    length = float(np.add.reduce(squashed * squashed)) ** 0.5 or 1.0
    return Vector(terms[heaviest], weights, (squashed * (UNIT / length)).astype(np.int64), length)


def shared_by(terms: Sequence[Numbers], weights: Sequence[Numbers]) -> Vector:
    """The sum of some documents over the terms that at least two have, so that one stray does not speak for all."""
    every = np.concatenate(terms)
    _, firsts, places, users = np.unique(every, return_index=True, return_inverse=True, return_counts=True)
    sums = np.zeros(len(every), np.int64)  # By first use, since that breaks ties and a term's number must not.
    sums[firsts] = np.bincount(places, np.concatenate(weights)) * (users > 1)
    return vector_of(every, sums)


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
        return Profile(dict(zip(terms, vector.weights.tolist(), strict=True)), vector.length)

    def add(self, one: Vector, other: Vector) -> Vector:
        spread = self._spread
        spread[other.terms] = other.weights
        summed = one.weights + spread[one.terms]
        spread[one.terms] = 0
        only_other = spread[other.terms]
        spread[other.terms] = 0
        return vector_of(np.concatenate((one.terms, other.terms)), np.concatenate((summed, only_other)))

    def similarities(self, one: Vector, others: Sequence[Vector]) -> list[float]:
        """The cosines of the squashed weights. None of the others may be empty."""
        if not others:
            return []
        terms, _, shares, _ = zip(*others, strict=True)
        self._spread[one.terms] = one.shares
        products = self._spread[np.concatenate(terms)] * np.concatenate(shares)
        self._spread[one.terms] = 0
        found: list[float] = (np.add.reduceat(products, [0, *accumulate(map(len, terms[:-1]))]) / UNIT**2).tolist()
        return found


def with_room(counts: Numbers, size: int) -> Numbers:
    """At least so long, with zeros added."""
    return counts if size <= len(counts) else np.concatenate((counts, np.zeros(size, np.int64)))
