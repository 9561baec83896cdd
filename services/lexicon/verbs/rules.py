"""What a verb dictionary holds once it is read."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec

from ..lines import Problem

ANYTHING = ("ANY",)
"""The roles of `+ANY`, a target that need not be an actor."""


class Choice(msgspec.Struct, frozen=True):
    """The words or phrases that may fill one place in a pattern."""

    phrases: frozenset[str]
    keys: frozenset[str]
    """The last word of each phrase."""
    signs: frozenset[str]
    """The longest word of each phrase: a sentence with none of them cannot match."""

    @classmethod
    def of(cls, phrases: Iterable[str]) -> "Choice":
        members = frozenset(phrases)
        parts = [phrase.split() for phrase in members]
        return cls(members, frozenset(words[-1] for words in parts), frozenset(max(words, key=len) for words in parts))


class Slot(StrEnum):
    SOURCE = "$"
    TARGET = "+"
    SKIP = "^"
    BOTH = "%"


class Term(msgspec.Struct, frozen=True, kw_only=True):
    """One element of a pattern: a noun phrase, with or without a preposition."""

    before_verb: bool
    preposition: Choice | None = None
    modifiers: tuple[Choice, ...] = ()
    head: Choice | None = None
    slot: Slot | None = None
    roles: tuple[str, ...] = ()
    """The actor in the slot must have one of these in its code."""
    anywhere: bool = False
    """The head may be any word of the clause."""

    @property
    def weight(self) -> int:
        """A word says more than a preposition or a role."""
        return (
            1
            + 3 * (len(self.modifiers) + bool(self.head))
            + bool(self.preposition)
            + (self.roles not in ((), ANYTHING))
        )

    def choices(self) -> list[Choice]:
        return [choice for choice in (self.head, *self.modifiers, self.preposition) if choice]


class Rule(msgspec.Struct, frozen=True, kw_only=True):
    """A pattern, or a verb's own code. With neither code, it says that there is no event."""

    code: str | None
    mirror: str | None = None
    """The code of the event from the target to the source."""
    own_code: str | None = None
    """One of the user's own, as it is stored. `code` is then its parent, which is what the grammar goes by."""
    origin: str
    builtin: bool
    terms: tuple[Term, ...] = ()
    needs: tuple[frozenset[str], ...] = ()
    """The sentence must hold a word of each set."""
    weight: int = 0
    """Of the rules that match, the heaviest decides."""

    def is_possible(self, words: set[str]) -> bool:
        return not any(map(words.isdisjoint, self.needs))


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    """A verb or an event noun."""

    block: str
    is_noun: bool
    companions: tuple[str, ...]
    """The other words of a multiword entry."""
    own: Rule
    patterns: list[Rule]


class Refinement(msgspec.Struct, frozen=True):
    """Words that sharpen, change or cancel a code when they are in its clause."""

    words: tuple[Choice, ...]
    code: str | None


class Transformation(msgspec.Struct, frozen=True, kw_only=True):
    """`~ a (b c INNER) OUTER = source target CODE`, where a verb stands for its code and `None` for any."""

    actors: tuple[str, str, str]
    inner: str | None
    source: str
    target: str
    code: str | None
    origin: str


class Verbs(msgspec.Struct):
    entries: dict[str, list[Entry]] = {}
    """By each form of the word that inflects."""
    refinements: dict[str, list[Refinement]] = {}
    transformations: dict[str, list[Transformation]] = {}
    """By the block of the outer verb."""
    problems: list[Problem] = []
    has_own: bool = False
    """Whether any are the user's."""

    def transformations_of(self, word: str) -> list[Transformation]:
        return [rule for entry in self.entries.get(word, ()) for rule in self.transformations.get(entry.block, ())]
