"""Which country an article is set in, and so which "Labour Party" and which "Georgia" it means."""

from collections import Counter
from functools import cached_property

from msgspec.structs import replace

from ..core.records import NO_COUNTRY
from ..lexicon.gazetteer import Place, key_of
from ..lexicon.mentions import Kind, Mention
from .sentence import Sentence
from .sentences import Sentences

_OPENING, _LONGEST_OPENING = 10, 25  # Sentences.
_DATELINE_VOTES = 3


class Setting:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences
        self._countries = sentences.lexicon.countries

    @cached_property
    def votes(self) -> Counter[str]:
        """How often the opening points to each country. A name with several codes points to none."""
        filed = {self.dateline.country: _DATELINE_VOTES} if self.dateline and self.dateline.country else {}
        return self._sure_votes + Counter(filed) or Counter(mention.code.home for _, mention in self.named)

    @cached_property
    def dateline(self) -> Place | None:
        """Of its namesakes, one in a country that the opening points to counts as thirty times its size."""
        places = found.places if (found := self._sentences.dateline) else ()
        return max(places, key=lambda p: p.weight * (30 if p.country in self._sure_votes else 1), default=None)

    @cached_property
    def _sure_votes(self) -> Counter[str]:
        return Counter(mention.code.home for _, mention in self.named if not mention.rivals)

    def settle(self, sentence: Sentence, mention: Mention) -> Mention:
        """Chooses among a name's codes: that of the country named next, else named most, else the first."""
        codes = [mention.code, *mention.rivals]
        if not mention.rivals:
            return mention
        if mention.kind is Kind.CAPITAL and sentence.locates(mention):
            codes = [code for code in codes if code.home in self._countries] or codes
        elif mention.kind is Kind.CAPITAL:
            return mention
        votes = self.votes
        if mention.code.startswith(NO_COUNTRY):  # A word of one country's politics, such as India's "Centre".
            votes = Counter(dict(votes.most_common(1)))
        elif mention.is_country:  # That the United States is named does not make Georgia one of them. Atlanta does.
            towns = (other for _, other in self.named if other.kind in (Kind.TOWN, Kind.PLACE) and not other.rivals)
            votes = Counter(town.code.home for town in towns) + Counter({mention.code: votes[mention.code]})
            if self.dateline and key_of(self.dateline.region or "") == sentence.head(mention):
                votes[self.dateline.country or ""] += _DATELINE_VOTES
        after = [] if mention.is_country else [m.code for m in sentence.within(mention.stop, mention.stop + 1)]
        code = max(codes, key=lambda code: (code.home in after, votes[code.home]))
        return replace(mention, code=code, rivals=tuple(other for other in codes if other != code))

    def is_stray(self, sentence: Sentence, mention: Mention) -> bool:
        """Whether this is a town's name, not used as one, in an article about other countries."""
        if mention.kind is not Kind.TOWN or self.points(sentence, mention):
            return False
        return bool(self.votes) and self.votes.keys().isdisjoint((mention.code, *mention.rivals))

    @cached_property
    def opening(self) -> list[Sentence]:
        """The first sentences, and more of them until one points to a country."""
        opening: list[Sentence] = []
        placed = False
        for n in range(min(_LONGEST_OPENING, len(self._sentences.texts))):
            if n >= _OPENING and placed:
                break
            opening.append(self._sentences[n])
            placed = placed or any(mention.code.home in self._countries for mention in opening[-1].mentions)
        return opening

    @cached_property
    def named(self) -> list[tuple[Sentence, Mention]]:
        mentions = ((sentence, mention) for sentence in self.opening for mention in sentence.mentions)
        return [(sentence, mention) for sentence, mention in mentions if self.points(sentence, mention)]

    def points(self, sentence: Sentence, mention: Mention) -> bool:
        """Whether the mention is evidence of a country. A news outlet is not, nor a town's name used otherwise."""
        if mention.kind is Kind.TOWN:
            linked = sentence.word(mention.first - 1) in sentence.vocabulary.breaks
            return linked or any(other.kind is Kind.ROLE for other in sentence.within(mention.stop, mention.stop + 2))
        return mention.code.home in self._countries and mention.code.roles != ("MED",)
