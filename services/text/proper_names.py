"""Finds the proper names that no dictionary has, and the dictionary words that are only parts of them."""

from collections.abc import Container

from ..lexicon.mentions import PLACES, Kind, Mention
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
    follows, precedes = first - 1 in free and sentence.joined(first), stop in free and sentence.joined(stop)
    if not (follows or precedes):
        return False
    modifies = bool(sentence.within(stop, stop + 2))
    surely_follows = follows and first - 1 > sentence.opening  # "Angry French farmers" may open a sentence.
    if sentence.words[first] in sentence.vocabulary.namesakes:
        return surely_follows or (follows and not modifies) or (precedes and mention.kind is not Kind.ROLE)
    if mention.is_country:  # "Air India"
        return surely_follows and not precedes and not modifies
    is_area = not follows and sentence.word(stop) in sentence.vocabulary.areas
    return mention.kind in PLACES and not (modifies or is_area)
