"""Reads a noun phrase: which of its words say who it is, and which only whose or where."""

import msgspec
from msgspec.structs import replace

from ..core.records import NO_COUNTRY
from ..lexicon.mentions import PLACES, Actor, Kind, Mention
from .composing import compose, yields
from .sentence import Sentence

_LONGEST = 40  # Words.


class Reading(msgspec.Struct, frozen=True):
    """An actor, and the word that gave its role."""

    actor: Actor
    role: str


def read_phrase(sentence: Sentence, first: int, stop: int, head: int | None = None) -> Reading | None:
    """The words up to the first preposition or comma say who it is. The rest may say whose, or where."""
    stop = min(stop, first + _LONGEST)
    if not sentence.within(first, stop):
        return None
    end = core_end(sentence, first if head is None or not first <= head < stop else head, stop)
    head = end - 1 if head is None or not first <= head < stop else head
    core = sentence.within(first, end)
    headed = _is_headed(sentence, core, head)
    if not core:
        return _read_rest(sentence, end, stop, headed)
    code = compose(sentence, core)
    known = any(not mention.weak and (mention.kind is not Kind.PLACE or len(core) == 1) for mention in core)
    if NO_COUNTRY in code and (owner := _owner(sentence, end, stop)):
        vague = all(mention.kind is Kind.ROLE and yields(sentence, mention) for mention in core)
        owner = [mention for mention in owner if vague or mention.kind is not Kind.ROLE]
        code = compose(sentence, [*core, *owner])
        known = known or any(not mention.weak and not sentence.locates(mention) for mention in owner)
    place = all(map(sentence.locates, core))
    role = next((sentence.head(mention) for mention in reversed(core) if mention.kind is Kind.ROLE), "")
    named = (m.name for m in reversed(core) if m.kind in (Kind.PERSON, Kind.NAME) and not m.is_country and m.name)
    return Reading(Actor(code, known, headed, place, next(named, None), all(m.builtin for m in core)), role)


def core_end(sentence: Sentence, first: int, stop: int) -> int:
    """Where the phrase's own words end."""
    inside = {index for mention in sentence.within(first, stop) for index in range(mention.first + 1, mention.stop)}
    for index in range(first + 1, stop):
        gap = sentence.tokens.gaps[index]
        breaks = (
            sentence.words[index] in sentence.vocabulary.breaks and gap != "-" and not sentence.within(index, index + 1)
        )
        if index not in inside and (breaks or "," in gap or "(" in gap):
            return index
    return stop


def _is_headed(sentence: Sentence, core: list[Mention], head: int) -> bool:
    word, vocabulary = sentence.words[head], sentence.vocabulary
    if (
        word in vocabulary.collectives
        or word in vocabulary.posts
        or any(mention.first <= head < mention.stop for mention in core)
    ):
        return True
    return word not in vocabulary.landmarks and any(first <= head < stop for first, stop in sentence.runs)


def _read_rest(sentence: Sentence, end: int, stop: int, headed: bool) -> Reading | None:
    """Reads "thousands of students" and "Ali Musa, a rebel commander" by what follows their heads."""
    linked = sentence.word(end) in sentence.vocabulary.breaks
    if end == stop or not (rest := read_phrase(sentence, end + linked, stop)):
        return None
    actor = rest.actor
    same = headed and actor.headed and (not linked or sentence.words[end] in ("OF", "FROM", "FOR"))
    return replace(rest, actor=replace(actor, headed=same))


def _owner(sentence: Sentence, first: int, stop: int) -> list[Mention]:
    """The mentions of the first later part that has a name, unless the role is only aimed at it ("envoy to Iran")."""
    while first < stop:
        end = core_end(sentence, first, stop)
        link, mentions = sentence.words[first], sentence.within(first, end)
        named = [mention for mention in mentions if mention.kind is not Kind.ROLE]
        if link in ("OF", "FROM", "FOR") or link not in sentence.vocabulary.breaks:
            if named or (mentions and end == stop):
                return mentions
        elif link not in sentence.vocabulary.locatives:
            break
        elif places := [mention for mention in named if mention.is_country or mention.kind in PLACES]:
            return places[-1:]
        first = end
    return []
