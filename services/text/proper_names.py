"""Finds the proper names that no dictionary has, and the dictionary words that are only parts of them."""

from collections.abc import Container

from ..core.records import NO_COUNTRY
from ..lexicon.mentions import PLACES, Kind, Mention
from ..lexicon.words import POSSESSIVE
from .sentence import Sentence

_LONGEST_SHOUTED = 3  # Words of a name in a sentence that is all in capitals.


def find_runs(sentence: Sentence, verbs: Container[str]) -> None:
    """Names swallow their namesakes: "Michael Jordan", "Paris Hilton", "Stephen King"."""
    free = sentence.free_words()
    if sentence.headline:
        sentence.runs = [run for role in sentence.mentions if (run := _after_title(sentence, role, free, verbs))]
    elif free:
        for mention in [mention for mention in sentence.mentions if _is_namesake(sentence, mention, free)]:
            sentence.mentions.remove(mention)
            free.update(range(mention.first, mention.stop))
        sentence.runs = _joined(sentence, free)
        sentence.mentions = [mention for mention in sentence.mentions if not _serves_a_stranger(sentence, mention)]


def _joined(sentence: Sentence, free: set[int]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for index in sorted(free):
        first, stop = runs[-1] if runs else (0, -2)
        bridged = index - stop == 1 and sentence.words[stop] in sentence.vocabulary.particles and sentence.joined(stop)
        if (index == stop or bridged) and sentence.joined(index):
            runs[-1] = (first, index + 1)
        else:
            runs.append((index, index + 1))
    return runs


def _after_title(sentence: Sentence, role: Mention, free: set[int], verbs: Container[str]) -> tuple[int, int] | None:
    """Where every word has a capital, a name is two or three words between a title and a verb."""
    if not sentence.is_someone(role) or not sentence.tokens.written[role.first].isupper():
        return None
    stop = role.stop
    while stop in free and sentence.joined(stop) and sentence.words[stop] not in verbs:
        if sentence.words[stop].endswith(("ED", "ING")):
            break
        stop += 1
    return (role.stop, stop) if 1 < stop - role.stop <= _LONGEST_SHOUTED else None


def _is_namesake(sentence: Sentence, mention: Mention, free: set[int]) -> bool:
    first, stop = mention.first, mention.stop
    if first not in sentence.capitals or (stop - first > 1 and mention.kind is not Kind.TOWN):
        return False
    if mention.kind is Kind.TOWN and _is_titled(sentence, first):
        return True
    follows, precedes = first - 1 in free and sentence.joined(first), stop in free and sentence.joined(stop)
    if not (follows or precedes):
        return False
    modifies = bool(sentence.within(stop, stop + 2))
    surely_follows = follows and first - 1 > sentence.opening  # "Angry French farmers" may open a sentence.
    if sentence.words[first] in sentence.vocabulary.namesakes:
        return surely_follows or (follows and not modifies) or (precedes and mention.kind is not Kind.ROLE)
    if mention.is_country:  # "Air India"
        return surely_follows and not precedes and not modifies
    if mention.kind is Kind.PERSON:
        return surely_follows and not _holds_office(sentence, mention, free)
    is_area = not follows and sentence.word(stop) in sentence.vocabulary.areas
    return mention.kind in PLACES and not (modifies or is_area)


def _holds_office(sentence: Sentence, person: Mention, free: set[int]) -> bool:
    """A first name may be spelt in many ways, but "Prime Minister Binyamin Netanyahu" is the one in office."""
    first = person.first
    while first - 1 in free:
        first -= 1
    titles = (role for role in sentence.within(first - 1, first) if not role.weak and role.first in sentence.capitals)
    return any(
        sentence.head(role) in sentence.vocabulary.travellers and role.roles - {NO_COUNTRY} <= person.roles
        for role in titles
    )


def _is_titled(sentence: Sentence, first: int) -> bool:
    titles = [role for role in sentence.within(first - 1, first) if role.first in sentence.capitals]
    titled = sentence.word(first - 1) in sentence.vocabulary.honorifics or any(map(sentence.is_someone, titles))
    return titled and sentence.joined(first)


def _serves_a_stranger(sentence: Sentence, role: Mention) -> bool:
    """Whether a president, a chief or a spokesman is that of some unknown body, and so not of a government."""
    vocabulary = sentence.vocabulary
    presides = sentence.head(role) == "PRESIDENT"
    if role.code != "---GOV" or not (role.weak or presides or sentence.words[role.first] in vocabulary.yielding):
        return False
    if sentence.head(role) in vocabulary.bodies:
        return False
    after = role.stop + 1 + (sentence.word(role.stop + 1) == "THE") if sentence.word(role.stop) in ("OF", "FOR") else 0
    for first, stop in sentence.runs:
        opens = stop - 1 == sentence.opening and not sentence.tokens.written[first].isupper()
        owns = presides and sentence.words[stop : role.first] == [POSSESSIVE]
        beside = owns or first == after > 0 or (stop == role.first and sentence.joined(stop) and not opens)
        if beside and sentence.words[stop - 1] not in vocabulary.landmarks and not sentence.within(first - 1, first):
            return not sentence.within(stop, stop + 1) or stop == role.first
    return False
