"""An article's sentences, each matched against the dictionaries when it is first needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from ..core.actor_codes import ActorCode
from ..core.records import NO_COUNTRY, Article
from ..lexicon.load import Lexicon
from ..lexicon.mentions import PLACES, Entry, Kind, Mention
from ..lexicon.words import Tokens, plain, tokenise
from .datelines import Dateline, read_dateline
from .places import qualified_country
from .proper_names import find_runs
from .sentence import LONGEST, Sentence

_DATELINE_WITHIN = 4  # Sentences: a title, a summary and a byline may come first.
_MIDDLE = {4: "0701", 6: "15", 8: ""}  # Completes a year or a month to its middle day.


class Sentences:
    def __init__(self, article: Article, lexicon: Lexicon) -> None:
        self.texts = article.sentences
        self.lexicon = lexicon
        digits = (article.document.date or "")[:10].replace("-", "")
        self._day = int(digits + _MIDDLE[len(digits)]) if digits else None
        self._titled = bool(article.document.title and article.document.text)
        self._tokens: dict[int, Tokens] = {}
        self._scanned: dict[int, Sentence] = {}

    def __getitem__(self, n: int) -> Sentence:
        if n not in self._scanned:
            self._scanned[n] = self._scan(n)
        return self._scanned[n]

    def tokens(self, n: int) -> Tokens:
        if n not in self._tokens:
            self._tokens[n] = tokenise(self.texts[n])
        return self._tokens[n]

    def start(self, n: int) -> int:
        return found.end if n < _DATELINE_WITHIN and (found := self._datelines[n]) else 0

    def holding(self, word: str) -> Iterator[Sentence]:
        """The sentences in which the word is written so, in order."""
        offset = self.text.find(word)
        while offset >= 0:
            n = bisect_right(self._ends, offset)
            if word in self.tokens(n).written:
                yield self[n]
            offset = self.text.find(word, self._ends[n])

    @cached_property
    def text(self) -> str:
        return "\n".join(map(plain, self.texts))

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(len(text) + 1 for text in self.texts))

    @property
    def dateline(self) -> Dateline | None:
        return next((found for found in self._datelines if found and found.places), None)

    @cached_property
    def _datelines(self) -> list[Dateline | None]:
        opening = enumerate(self.texts[:_DATELINE_WITHIN])
        return [
            None if self._titled and n == 0 else read_dateline(text, self.lexicon.vocabulary) for n, text in opening
        ]

    def _scan(self, n: int) -> Sentence:
        tokens = self.tokens(n)
        reached = bisect_left(tokens.starts, self.start(n))
        sentence = Sentence(n, self.texts[n], tokens, self.lexicon.vocabulary, reached)
        for first, stop, entry in self.lexicon.actors.find(tokens):
            if reached <= first < LONGEST and (entry.kind is Kind.ROLE or _written_as_name(sentence, first, stop)):
                reached = stop
                sentence.mentions.append(_mention(sentence, first, stop, entry, self._day))
        find_runs(sentence, self.lexicon.verbs.entries)
        sentence.mentions = [mention for mention in sentence.mentions if _is_actor(sentence, mention)]
        return sentence


def _mention(sentence: Sentence, first: int, stop: int, entry: Entry, day: int | None) -> Mention:
    code, *rivals = map(ActorCode, entry.codes(day) or [NO_COUNTRY])
    if entry.kind in PLACES and (country := qualified_country(sentence, first, stop)):
        code, rivals = ActorCode(country), []
    weak = entry.kind is Kind.TOWN or (stop - first == 1 and sentence.words[first] in sentence.vocabulary.weak)
    start, end = sentence.tokens.starts[first], sentence.tokens.ends[stop - 1]
    kind = Kind.NAME if entry.kind is Kind.ROLE and code.isalnum() else entry.kind  # An agent with a whole code.
    return Mention(start, end, code, kind, first, stop, weak, tuple(rivals), entry.name, entry.builtin)


def _is_actor(sentence: Sentence, mention: Mention) -> bool:
    """Not a phrase that its dictionary cancels, nor "anti-Israel", "Iran-backed" or "US$"."""
    gaps, vocabulary = sentence.tokens.gaps, sentence.vocabulary
    opposed = gaps[mention.first] == "-" and sentence.word(mention.first - 1) in vocabulary.attitudes
    sponsor = gaps[mention.stop] == "-" and sentence.word(mention.stop) in vocabulary.sponsors
    currency = gaps[mention.stop].startswith("$")
    return not (opposed or sponsor or currency) and (mention.code != NO_COUNTRY or bool(mention.rivals))


def _written_as_name(sentence: Sentence, first: int, stop: int) -> bool:
    """Tells "Turkey" from "turkey", and "US" from "us" and "Us"."""
    written, word, vocabulary = sentence.tokens.written, sentence.words[first], sentence.vocabulary
    if stop - first > 1 or not (word in vocabulary.acronyms or word in vocabulary.common):
        return not (written[first].islower() and written[stop - 1].islower()) or not sentence.capitals
    if not written[first].isupper():
        return False
    if "." in written[first] or not all(text.isupper() or text.isdigit() for text in written):
        return True
    leads = first == sentence.opening and "?" not in sentence.tokens.gaps[-1]
    return leads or sentence.word(first - 1) == "THE" or word == "US" or word not in vocabulary.common
