"""Who the noun phrases of one sentence are."""

from itertools import groupby, pairwise

from ...lexicon.mentions import PLACES, Actor, Kind, Mention
from ...lexicon.verbs.grammar import word_class
from ...text.analysis import Analysis
from ..syntax.phrases import Phrase, after, flat_phrase


class Actors:
    def __init__(self, analysis: Analysis, number: int) -> None:
        self._analysis, self._number = analysis, number
        self._actors: dict[tuple[int, int], Actor | None] = {}

    def actor(self, phrase: Phrase) -> Actor | None:
        """A name that no dictionary knows takes the code of its description: "Jo Doe, Kenya's health minister"."""
        actors = [self._look_up(name) for name in (phrase, *phrase.aliases)]
        return next((actor for actor in actors if actor and actor.headed and actor.known), actors[0])

    def _look_up(self, phrase: Phrase) -> Actor | None:
        span = phrase.start, phrase.end
        if span not in self._actors:
            actor = self._analysis.actor(self._number, *span, phrase.head.start)
            is_incidental = (
                actor
                and not actor.headed
                and not self._names_within(*span)
                and phrase.head.word not in word_class("INSTRUMENT")
            )
            self._actors[span] = None if is_incidental else actor
        return self._actors[span]

    def is_coded(self, phrase: Phrase) -> bool:
        return any(self.actor(part) for part in (phrase, *phrase.others))

    def roles(self, phrase: Phrase) -> set[str]:
        """What a pattern may ask of a party, such as GOV or COUNTRY."""
        actor = self.actor(phrase)
        if not actor or not self.is_party(phrase):
            return set()
        return {actor.code.home, *actor.code.roles}.union(*map(_roles_of, self._heads(phrase)))

    def speaks_for(self, speaker: Phrase | None, doer: Phrase | None) -> bool:
        """One speaks for oneself, a member for their body, and a government for its country and its army."""
        if not speaker or not doer or speaker is doer:
            return speaker is not None and doer is not None
        voice, body = self.actor(speaker), self.actor(doer)
        if not (voice and body and voice.headed and self.is_party(doer)):
            return False
        is_state = "GOV" in voice.code.roles and body.code.roles in ((), ("GOV",), ("MIL",))
        return voice.code == body.code or (is_state and voice.code.home == body.code.home)

    def is_place(self, phrase: Phrase) -> bool:
        actor = self.actor(phrase)
        return actor is not None and actor.place

    def is_named(self, phrase: Phrase) -> bool:
        """Whether the phrase holds a name, as "a UN resolution" does and "its troops" does not."""
        return self._names_within(phrase.start, phrase.end) or any(leaf.is_proper for leaf in phrase.core)

    def _names_within(self, start: int, end: int) -> bool:
        return any(start <= m.start < end and m.kind is not Kind.ROLE for m in self._analysis.mentions(self._number))

    def is_party(self, phrase: Phrase) -> bool:
        """Whether the phrase is someone, with a code or not, rather than something."""
        return any(map(self._is_itself_party, (phrase, *phrase.aliases[:1])))

    def _is_itself_party(self, phrase: Phrase) -> bool:
        head, actor = phrase.head, self._look_up(phrase)
        named = head.label in ("NNP", "NNPS") or (head.label == "PRP" and head.word != "IT")
        return named or bool(actor and actor.headed) or head.word in word_class("SOMEONE")

    def is_instrument(self, phrase: Phrase) -> bool:
        actor, word = self.actor(phrase), phrase.head.word
        return (word in word_class("INSTRUMENT") or word in word_class("DOCUMENT")) and not (actor and actor.headed)

    def doer(self, phrase: Phrase) -> Phrase:
        """Who acts when this phrase is the subject. A drone or a statement acts for its owner."""
        if self.is_instrument(phrase):
            agents = after(phrase.all_links(), ("BY", "FROM"))
            return next((agent for agent in (self.owner(phrase), *agents) if agent and self.is_coded(agent)), phrase)
        return next(filter(self._is_itself_party, (phrase, *phrase.aliases, *phrase.others)), phrase)

    def owner(self, thing: Phrase) -> Phrase | None:
        """Who is behind it. "The Kabul attack" says only where it was."""
        owner = thing.owner()
        return None if owner and any(mention.kind in PLACES for mention in self._heads(owner)) else owner

    def _heads(self, phrase: Phrase) -> list[Mention]:
        return [m for m in self._analysis.mentions(self._number) if m.start <= phrase.head.start < m.end]

    def is_compound(self, phrase: Phrase | None) -> bool:
        return phrase is not None and len(self.parties(phrase)) > 1

    def parties(self, phrase: Phrase) -> list[Phrase]:
        """Each actor of a compound such as "Chile and Peru"."""
        members = self._countries(phrase) or [part for whole in _conjuncts(phrase) for part in self._split(whole)]
        coded = [part for part in members if self.actor(part) or part.head.is_proper]
        return coded if len(coded) > 1 or (coded and phrase.others) else [phrase]

    def _countries(self, phrase: Phrase) -> list[Phrase]:
        """A headline lists countries with commas alone: "Chile, Peru sign pact"."""
        pieces = (
            list(piece) for is_comma, piece in groupby(phrase.core, lambda leaf: leaf.label == ",") if not is_comma
        )
        members = [*filter(None, map(flat_phrase, pieces)), *phrase.aliases]
        if len(members) < 2 or phrase.others or any(leaf.label == "CC" for leaf in phrase.core):
            return []
        codes = {actor.code for member in members if "COUNTRY" in self.roles(member) and (actor := self.actor(member))}
        return members if len(codes) == len(members) else []

    def _split(self, phrase: Phrase) -> list[Phrase]:
        """Cuts a flat list, but not a name such as "Bosnia and Herzegovina" or "Trade and Industry Minister"."""
        core = phrase.core
        if not any(leaf.label == "CC" for leaf in core):
            return [phrase]
        mentions = self._analysis.mentions(self._number)
        cuts = [
            position
            for position, leaf in enumerate(core)
            if leaf.label in ("CC", ",") and not any(m.start < leaf.start < m.end for m in mentions)
        ]
        pieces = (flat_phrase(core[start + 1 : end]) for start, end in pairwise([-1, *cuts, len(core)]))
        members = [piece for piece in pieces if piece and (self.actor(piece) or piece.head.is_proper)]
        return members if len(members) > 1 and self.actor(members[0]) else [phrase]


def _roles_of(mention: Mention) -> set[str]:
    """The three-letter parts of its code, with COUNTRY for a country or a capital by name."""
    is_state = (mention.is_country and mention.code != "MNC") or mention.kind is Kind.CAPITAL
    return {mention.code.home, *mention.code.roles, *(["COUNTRY"] if is_state else [])}


def _conjuncts(phrase: Phrase) -> list[Phrase]:
    """Without the vague end of a list, as in "Trump and other officials"."""
    others = (other for other in phrase.others if other.core[0].word != "OTHER")
    return [phrase, *(inner for other in others for inner in _conjuncts(other))]
