"""One article's text, analysed once for all who ask."""

from collections import Counter
from datetime import date
from functools import cached_property

from ..core.records import Article
from ..lexicon.discards import find_discard
from ..lexicon.gazetteer import Place, load_gazetteer
from ..lexicon.load import Lexicon
from ..lexicon.mentions import Actor, Mention
from ..lexicon.words import Tokens, plain
from .dates import DAY, DatePhrase, find_dates
from .names import Names
from .noun_phrases import read_phrase
from .places import PlaceName, find_place_names
from .pronouns import PRONOUNS, Pronouns
from .sentence import Sentence
from .sentences import Sentences
from .setting import Setting

LEAD = 4
"""The sentences that tell the news: a title, a summary and a lead."""
AFTERNOON = "12"


class Analysis:
    """Nothing is worked out until it is asked for. `n` numbers a sentence, and offsets count its characters."""

    def __init__(self, article: Article, lexicon: Lexicon) -> None:
        self.document, self.texts, self.lexicon = article.document, article.sentences, lexicon
        stamp = article.document.date or ""
        self.published = stamp[:DAY] or None
        """The day, month or year, in the publisher's own time zone."""
        self.today = date.fromisoformat(stamp[:DAY]) if len(stamp) >= DAY else None
        self._is_late = stamp[DAY + 1 :] >= AFTERNOON
        self._sentences = Sentences(article, lexicon)
        self._setting = Setting(self._sentences)
        self._names = Names(self._sentences, self._setting)
        self._pronouns = Pronouns(self._names)
        self._dates: dict[int, list[DatePhrase]] = {}
        self._places: dict[int, list[PlaceName]] = {}

    def tokens(self, n: int) -> Tokens:
        return self._sentences.tokens(n)

    def start(self, n: int) -> int:
        """Where the sentence begins, after any dateline."""
        return self._sentences.start(n)

    def has_stop(self, n: int) -> bool:
        """A headline has none, nor has a link to another article."""
        return self.texts[n].rstrip("\"'”’)").endswith(".")

    def sentence(self, n: int) -> Sentence:
        """With the mentions that the dictionaries alone give. `mentions` has those that the whole article gives."""
        return self._sentences[n]

    def mentions(self, n: int) -> list[Mention]:
        return self._names.sentence(n).mentions

    def actor(self, n: int, start: int, end: int, head: int | None = None) -> Actor | None:
        """What the dictionaries make of one noun phrase, whose head word begins at `head`."""
        sentence = self._names.sentence(n)
        first, stop = sentence.word_at(max(start, self.start(n))), sentence.word_at(end)
        if stop - first == 1 and sentence.words[first] in PRONOUNS:
            reading = self._pronouns.antecedent(n, first)
        else:
            reading = read_phrase(sentence, first, stop, None if head is None else sentence.word_at(head))
        return reading.actor if reading else None

    def dates(self, n: int) -> list[DatePhrase]:
        """Those after any dateline."""
        if n not in self._dates:
            found = find_dates(plain(self.texts[n]), self.today, self._is_late)
            self._dates[n] = [phrase for phrase in found if phrase.start >= self.start(n)]
        return self._dates[n]

    def places(self, n: int) -> list[PlaceName]:
        if n not in self._places:
            self._places[n] = list(find_place_names(self.sentence(n)))
        return self._places[n]

    def discarded(self, n: int) -> str | None:
        """The discard phrase, with its line, that keeps the sentence from being coded."""
        return self._article_discard or find_discard(self.lexicon.discards.sentence, self.texts[n])

    def issues(self, n: int) -> dict[str, int]:
        return self.lexicon.issues.count(self.tokens(n), self._cancelled_issues)

    @property
    def dateline(self) -> Place | None:
        return self._setting.dateline

    @property
    def votes(self) -> Counter[str]:
        """How often the article's opening points to each country."""
        return self._setting.votes

    @cached_property
    def outlet_country(self) -> str | None:
        """That of its domain. An outlet does not tell its readers which country they live in."""
        _, dot, suffix = (self.document.outlet or "").lower().rpartition(".")
        place = load_gazetteer().domain(suffix) if dot else None
        return place.country if place else None

    @cached_property
    def _article_discard(self) -> str | None:
        return find_discard(self.lexicon.discards.article, self._sentences.text)

    @cached_property
    def _cancelled_issues(self) -> set[int]:
        exclusions = self.lexicon.issues.article_exclusions
        numbers = range(len(self.texts) if exclusions.table else 0)
        return {section for n in numbers for _, _, section in exclusions.find(self.tokens(n))}
