"""Finds what "he", "she", "they" and "it" stand for. In doubt they stand for nothing."""

from collections.abc import Iterator

from ..lexicon.mentions import Kind, Mention
from ..lexicon.words import POSSESSIVE
from .introductions import title_start
from .names import Names
from .noun_phrases import Reading, read_phrase
from .sentence import LONGEST, Sentence, is_plural

PERSONAL = frozenset({"HE", "SHE", "HIM", "HER", "HIS"})
_PLURAL = frozenset({"THEY", "THEM", "THEIR"})
PRONOUNS = PERSONAL | _PLURAL | {"IT", "ITS"}
_REACH = 6  # Sentences, through a chain of "he said".
_LONGEST_SUBJECT = 8


class Pronouns:
    def __init__(self, names: Names) -> None:
        self._names = names

    def antecedent(self, n: int, index: int) -> Reading | None:
        sentence = self._names.sentence(n)
        if index >= LONGEST or index in _quoted(sentence):
            return None
        if sentence.words[index] in PERSONAL:
            return self._person(sentence, index)
        return self._group(sentence, index)

    def _person(self, sentence: Sentence, index: int) -> Reading | None:
        """The first person that the nearest sentence names, outside quotations."""
        n = sentence.number
        for earlier in range(n, max(n - _REACH, -1), -1):
            other = self._names.sentence(earlier)
            stop = index if earlier == n else len(other.words)
            first, mention = min(_people(other, stop), key=lambda found: found[0], default=(None, None))
            if first is None or (
                other.words[first] in PERSONAL and _same_sex(other.words[first], sentence.words[index])
            ):
                continue
            if not mention or (earlier == n and _is_object(sentence, mention, index)):
                return None
            return _read_around(other, mention)
        return None

    def _group(self, sentence: Sentence, index: int) -> Reading | None:
        """The subject of this sentence or, for a pronoun that opens it, of the one before."""
        word, vocabulary = sentence.words[index], sentence.vocabulary
        opens = index == sentence.opening
        if opens and (sentence.number == 0 or not (word in _PLURAL or sentence.word(index + 1) in vocabulary.speech)):
            return None
        other = self._names.sentence(sentence.number - 1) if opens else sentence
        earlier = other.within(0, len(other.words) if opens else index)
        subject = _subject(other, earlier)
        if not subject or subject.kind is Kind.PERSON or is_plural(other.head(subject)) != (word in _PLURAL):
            return None
        impersonal = subject.kind is not Kind.ROLE or word in _PLURAL or other.head(subject) in vocabulary.bodies
        return _read_around(other, subject) if impersonal else None


def _same_sex(one: str, other: str) -> bool:
    return (one in ("SHE", "HER")) == (other in ("SHE", "HER"))


def _is_object(sentence: Sentence, subject: Mention, index: int) -> bool:
    """In "Obama thanked him" it is someone else, but not in "Obama said that Kenya thanked him"."""
    between = sentence.words[subject.stop : index]
    return sentence.words[index] in ("HIM", "HER", "THEM") and sentence.vocabulary.speech.isdisjoint(between)


def _subject(sentence: Sentence, mentions: list[Mention]) -> Mention | None:
    """The last of the mentions with which the sentence opens."""
    opening = sentence.opening + (sentence.word(sentence.opening) in ("THE", "A", "AN"))
    early = [mention for mention in mentions if mention.first < opening + _LONGEST_SUBJECT]
    leading = [mention for mention in early if title_start(sentence, mention.first) <= opening]
    return leading[-1] if leading and sentence.word(leading[-1].stop) != POSSESSIVE else None


def _people(sentence: Sentence, stop: int) -> Iterator[tuple[int, Mention | None]]:
    """Where someone is spoken of: by a mention or by another pronoun."""
    quoted = _quoted(sentence)
    starts = {mention.first for mention in sentence.mentions}
    for mention in sentence.within(0, stop):
        someone = mention.kind is Kind.PERSON or sentence.is_someone(mention)
        if someone and mention.first not in quoted and mention.stop not in starts:
            yield mention.first, mention
    yield from ((i, None) for i, word in enumerate(sentence.words[:stop]) if word in ("HE", "SHE") and i not in quoted)


def _read_around(sentence: Sentence, mention: Mention) -> Reading | None:
    return read_phrase(sentence, title_start(sentence, mention.first), mention.stop)


def _quoted(sentence: Sentence) -> set[int]:
    marks = [index for index, gap in enumerate(sentence.tokens.gaps) if '"' in gap]
    marks.append(len(sentence.words))
    return {index for first, stop in zip(marks[::2], marks[1::2], strict=False) for index in range(first, stop)}
