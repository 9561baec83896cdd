"""What the extractor marks in a sentence. The annotator stores these, and the coder reads them."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from .records import NUMBERS, Article

Span = tuple[int, int]
"""Characters of a sentence, from the first to just past the last."""

STATUSES = ("none", "new", "old", "general", "supposed")
"""A word names no act, or one that is news, is background, is a habit or a running total, or did not take place."""
ACTOR_ROLES = ("sources", "targets")
ROLES = (*ACTOR_ROLES, "date", "place", *NUMBERS, "same")
"""What words can be to an act. `same` is another word for the same act."""


class Words(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Words that play a role in an act."""

    span: Span
    chance: float
    kinds: dict[str, float] = {}
    """For an actor, the chances of its likeliest codes without a country, such as `---COP` or `IGOUNO`."""


class Mark(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A word that may name an act, and what the sentence says of that act."""

    trigger: Span
    first_chance: float
    """That the word names an act, before the rest of the sentence was read for it."""
    statuses: dict[str, float]
    codes: dict[str, float]
    """The chances of the likeliest CAMEO codes."""
    mutual: float
    crime: float
    roles: dict[str, list[Words]]
    doubts: dict[str, float]
    """For each of `ACTOR_ROLES`, the greatest chance of a word that was left out of it."""
    gist: bytes
    """Alike for two mentions of one happening: see `gists`."""

    @property
    def happened(self) -> float:
        return self.statuses["new"] + self.statuses["old"]

    def chance_of(self, prefix: str) -> float:
        return sum(chance for code, chance in self.codes.items() if code.startswith(prefix))

    def words(self, role: str) -> list[Words]:
        return self.roles.get(role, [])


class Passed(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A sentence that the gate let through."""

    relevance: float
    """The gate's score."""
    marks: list[Mark] | None
    """None when coding without the extractor."""
    wants_tree: bool
    """Whether the dictionaries are matched against it."""


class Annotated(NamedTuple):
    """An article as the annotator leaves it. Sentences go by their numbers."""

    article: Article
    passed: Mapping[int, Passed]
    trees: Mapping[int, str]


def overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]
