"""Learns names from the article: after "Zambian Foreign Minister Tobias Nkandwe", "Nkandwe" is ZMBGOV."""

from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import NamedTuple

from ..core.actor_codes import ActorCode
from ..core.records import NO_COUNTRY
from ..lexicon.mentions import Kind, Mention
from .introductions import introduction
from .sentence import Sentence
from .sentences import Sentences
from .setting import Setting

_INTRODUCED_WITHIN = 5  # Sentences that hold the name.
_LONGEST_NAME = 5


class _Meaning(NamedTuple):
    name: list[str]
    code: ActorCode
    kind: Kind
    weak: bool
    spelling: str | None


class Names:
    """Sentences whose mentions have been settled in the light of the whole article."""

    def __init__(self, sentences: Sentences, setting: Setting) -> None:
        self._sentences = sentences
        self._setting = setting
        self._settled: dict[int, Sentence] = {}
        self._meanings: dict[str, _Meaning | None] = {}

    def sentence(self, n: int) -> Sentence:
        if n not in self._settled:
            self._settled[n] = self._settle(self._sentences[n])
        return self._settled[n]

    def _settle(self, scanned: Sentence) -> Sentence:
        namesakes = [mention for mention in scanned.mentions if self._is_namesake(scanned, mention)]
        kept = [mention for mention in scanned.mentions if mention not in namesakes]
        sentence = self._chosen(scanned, [mention for mention in kept if not self._setting.is_stray(scanned, mention)])
        sentence.runs = sorted([*scanned.runs, *((mention.first, mention.stop) for mention in namesakes)])
        spans = list(sentence.runs)
        if sentence.headline:  # Any of its words may be a name that the story explains.
            named = {index for run in spans for index in range(*run)}
            spans += [(index, index + 1) for index in sorted(sentence.free_words() - named)]
        learned = [mention for span in spans if (mention := self._learned(sentence, *span))]
        sentence.mentions = sorted([*sentence.mentions, *learned], key=lambda mention: mention.first)
        return sentence

    def _chosen(self, scanned: Sentence, mentions: list[Mention]) -> Sentence:
        """A copy with these mentions, each with the one of its codes that suits the article."""
        sentence = copy(scanned)
        settled = (self._setting.settle(scanned, mention) for mention in mentions)
        sentence.mentions = [mention for mention in settled if mention.code != NO_COUNTRY]
        return sentence

    def _is_namesake(self, sentence: Sentence, mention: Mention) -> bool:
        """Whether a lone "Jordan" or "Modi" is, in this article, the surname of someone in no dictionary."""
        first, vocabulary = mention.first, sentence.vocabulary
        word = sentence.words[first]
        if not (mention.kind in (Kind.TOWN, Kind.PERSON) or word in vocabulary.namesakes) or mention.stop - first > 1:
            return False
        if first not in sentence.capitals or sentence.word(first - 1) in vocabulary.locatives:
            return False
        holding = list(self._holding(sentence.tokens.written[first]))
        if not any(
            stop - start > 1 and other.words[stop - 1] == word for other in holding for start, stop in other.runs
        ):
            return False
        return not any(  # "Donald Trump", "President Trump" or "Jordanian" shows that the famous one is meant too.
            same.code == mention.code and (other.words[same.first] != word or other.within(same.first - 1, same.first))
            for other in holding
            for same in other.mentions
        )

    def _learned(self, sentence: Sentence, first: int, stop: int) -> Mention | None:
        surname = sentence.tokens.written[stop - 1]
        if len(surname) < 2 or sentence.words[stop - 1] in sentence.vocabulary.landmarks:
            return None
        meaning = self._meaning(surname)
        if not meaning or (len(meaning.name) > 1 and stop - first > 1 and sentence.words[stop - 2] not in meaning.name):
            meaning = self._introduced(sentence, first, stop)  # Perhaps another of the family.
        if not meaning:
            return None
        start, end = sentence.tokens.starts[first], sentence.tokens.ends[stop - 1]
        return Mention(start, end, meaning.code, meaning.kind, first, stop, meaning.weak, name=meaning.spelling)

    def _meaning(self, word: str) -> _Meaning | None:
        if word not in self._meanings:
            found = (meaning for other in self._holding(word) for meaning in self._introductions(other, word))
            self._meanings[word] = next(filter(None, found), None)
        return self._meanings[word]

    def _holding(self, word: str) -> Iterator[Sentence]:
        return islice(self._sentences.holding(word), _INTRODUCED_WITHIN)

    def _introductions(self, sentence: Sentence, word: str) -> Iterator[_Meaning | None]:
        """Any part of a name may stand for it later: the last in Paris, the first in Beijing."""
        written = sentence.tokens.written
        for mention in sentence.mentions:
            name = sentence.words[mention.first : mention.stop]
            if word in (written[mention.first], written[mention.stop - 1]) and _is_full_name(sentence, mention):
                yield _Meaning(name, mention.code, mention.kind, False, mention.name)
        for first, stop in sentence.runs:
            after_field = sentence.word(first - 1) in ("OF", "FOR")  # "Minister of Mines Tobias Nkandwe"
            if word in written[max(first, stop - 2) if after_field else first : stop]:
                yield self._introduced(sentence, first, stop)

    def _introduced(self, sentence: Sentence, first: int, stop: int) -> _Meaning | None:
        if not sentence.mentions or stop - first > _LONGEST_NAME:
            return None
        if any(mention.rivals for mention in sentence.mentions):
            sentence = self._chosen(sentence, sentence.mentions)
        if not (reading := introduction(sentence, first, stop)):
            return None
        personal = reading.role and reading.role not in sentence.vocabulary.bodies
        actor, kind = reading.actor, Kind.PERSON if personal else Kind.NAME
        return _Meaning(sentence.words[first:stop], actor.code, kind, not actor.known, sentence.written(first, stop))


def _is_full_name(sentence: Sentence, mention: Mention) -> bool:
    """A user's dictionary does not say which of its names are people's."""
    if mention.kind is not Kind.NAME or mention.is_country:
        return mention.kind is Kind.PERSON and mention.stop - mention.first > 1
    words, vocabulary = sentence.words[mention.first : mention.stop], sentence.vocabulary
    impersonal = (vocabulary.bodies, vocabulary.landmarks, vocabulary.common, vocabulary.collectives)
    return len(words) in (2, 3) and all(group.isdisjoint(words) for group in impersonal)
