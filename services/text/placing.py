"""Whether a word stands where a verb or an event noun can, judged from its neighbours without a parser."""

from itertools import pairwise

from ..lexicon.verbs.grammar import governors, word_class
from ..lexicon.verbs.inflection import is_inflected
from ..lexicon.verbs.rules import Entry
from ..lexicon.words import Tokens

CARRIER_REACH = 11
"""Words from an event noun or an infinitive back to the verb that governs it, or to the start of the sentence."""
COMPANION_REACH = 4
"""Words between the parts of one verb."""


def placed(entries: list[Entry], tokens: Tokens, position: int) -> list[Entry]:
    """Those of a word's entries that could stand here."""
    is_verb = _may_be_verb(tokens, position)
    is_noun = any(entry.is_noun for entry in entries) and _may_be_noun(tokens, position)
    if not (is_verb or is_noun):
        return []
    beside = set(tokens.words[max(position - 2, 0) : position + 1 + COMPANION_REACH])
    is_whole = not _is_suffix(tokens, position)
    return [
        entry
        for entry in entries
        if (is_noun if entry.is_noun else is_verb and (is_whole or entry.companions))
        and beside.issuperset(entry.companions)
    ]


def _follows_be(words: list[str], position: int) -> bool:
    return not words[position].endswith("ING") and not word_class("BE").isdisjoint(words[:position][-3:])


def _may_be_verb(tokens: Tokens, position: int) -> bool:
    """A bare form such as "support" is a verb only after a plural, a name, an auxiliary or a verb that governs it."""
    words = tokens.words
    previous = words[position - 1] if position else ""
    if previous in word_class("NOT_BEFORE_VERB"):
        return False
    if is_inflected(words[position]) or _follows_be(words, position):
        return True
    if previous == "TO":
        return _is_governed(words, position) or position < CARRIER_REACH / 2
    is_subject = previous.endswith(("S", "LY")) or tokens.written[position - 1][0].isupper()
    is_wish = "THAT" in words[:position] and _is_governed(words, position)
    return bool(position) and (is_subject or is_wish or previous in word_class("BEFORE_BARE_VERB"))


def _may_be_noun(tokens: Tokens, position: int) -> bool:
    words = tokens.words
    return _is_governed(words, position) or _may_be_subject(tokens, position) or _precedes_its_verb(words, position)


def _is_suffix(tokens: Tokens, position: int) -> bool:
    """The "backed" of "Russian-backed"."""
    return tokens.gaps[position] == "-" and tokens.words[position - 1] != "RE"


def _is_governed(words: list[str], position: int) -> bool:
    before = words[max(position - CARRIER_REACH, 0) : position]
    known = governors()
    stances = (stance for word in before if word in known for stance in known[word])
    return any(not particle or particle in before for _, particle in stances)


def _precedes_its_verb(words: list[str], position: int) -> bool:
    """The noun in "a curfew was imposed"."""
    following = words[position + 1 : position + CARRIER_REACH]
    return any(
        one in word_class("BE") and word in governors() and is_inflected(word) for one, word in pairwise(following)
    )


def _may_be_subject(tokens: Tokens, position: int) -> bool:
    """An event noun with no verb to carry it counts if it says whose it is: "talks between", "Israel's raid on"."""
    following = tokens.words[position + 1 : position + 2]
    if position > CARRIER_REACH or word_class("AFTER_EVENT_NOUN").isdisjoint(following):
        return False
    owners = tokens.written[max(position - 4, 0) : position]
    return following[0] in ("BETWEEN", "BY") or any(word[0].isupper() and len(word) > 1 for word in owners)
