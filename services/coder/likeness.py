"""Measures of how alike two accounts or two happenings are."""

from collections.abc import Iterable, Set

from ..core.records import CODED_LANGUAGE
from ..core.terms import vocabulary


def content_terms(words: Iterable[str]) -> frozenset[str]:
    """The stems of the words that say something."""
    terms = vocabulary(CODED_LANGUAGE)
    return frozenset(filter(None, map(terms.__getitem__, map(str.lower, words))))


def share(these: Set[object], those: Set[object]) -> float:
    """The cosine of two sets, or -1 if either is empty."""
    return len(these & those) / (len(these) * len(those)) ** 0.5 if these and those else -1


def agreement(these: Set[object], those: Set[object]) -> int:
    """1 if they have something in common, -1 if they do not, and 0 if either says nothing."""
    return 0 if not (these and those) else -1 if these.isdisjoint(those) else 1
