"""Finds the dictionary rule that fits a clause best."""

from collections.abc import Iterator
from typing import NamedTuple

from ...lexicon.verbs import Verbs
from ...lexicon.verbs.grammar import governors
from ...lexicon.verbs.rules import ANYTHING, Choice, Entry, Rule, Slot, Term
from ...lexicon.words import Tokens
from ..syntax.clauses import Clause
from ..syntax.phrases import Phrase, after
from ..syntax.tree import Node
from .actors import Actors

COMPANION_WEIGHT = 4


class Match(NamedTuple):
    entry: Entry
    rule: Rule
    filled: list[tuple[Term, Phrase]]
    """The phrase that each term matched."""

    def in_slot(self, slot: Slot) -> Phrase | None:
        return next((phrase for term, phrase in self.filled if term.slot is slot), None)


class Matcher:
    """Matches the clauses of one sentence."""

    def __init__(self, verbs: Verbs, tokens: Tokens, cues: set[str], actors: Actors) -> None:
        self._verbs, self._tokens, self._cues, self._actors = verbs, tokens, cues, actors
        self._present = set(tokens.words)

    def is_cue(self, leaf: Node) -> bool:
        return leaf.word in self._cues

    def best(self, clause: Clause) -> Match | None:
        """A user's rule comes before a built-in one, then the more specific. The rule may say "no event"."""
        if not self.is_cue(clause.word):
            return None
        entries = [entry for entry in self._verbs.entries[clause.word.word] if self._fits(entry, clause)]
        rules = [(e, rule) for e in entries for rule in (*e.patterns, e.own) if rule.is_possible(self._present)]
        for entry, rule in sorted(rules, key=_precedence):
            if (filled := self._fill(rule, clause)) is not None:
                return Match(entry, rule, filled)
        return None

    def refine(self, code: str, clause: Clause) -> str | None:
        """The code after the first refinement whose words are all in the clause."""
        for refinement in self._verbs.refinements.get(code, ()):
            if all(self._mentions(choice, clause) for choice in refinement.words):
                return refinement.code
        return code

    def _fits(self, entry: Entry, clause: Clause) -> bool:
        if entry.is_noun != clause.is_noun:
            return False
        if not entry.companions:
            return True
        beside = {*clause.extras, *(link.preposition for link in clause.links[:2] if not clause.objects)}
        beside.update(self._words(clause.word.end, clause.span[1])[: len(entry.companions)])
        return beside.issuperset(entry.companions)

    def _fill(self, rule: Rule, clause: Clause) -> list[tuple[Term, Phrase]] | None:
        filled: list[tuple[Term, Phrase]] = []
        for term in rule.terms:
            taken = [phrase for _, phrase in filled]
            found = next((p for p in _candidates(term, clause) if p not in taken and self._accepts(term, p)), None)
            if found and not term.anywhere:
                filled.append((term, found))
            elif not self._is_loose_word(term, clause):
                return None
        return filled

    def _accepts(self, term: Term, phrase: Phrase) -> bool:
        if term.head:
            held = (
                ()
                if term.before_verb or phrase.head.word in governors()
                else (part for whole in after(phrase.links[:1], ["OF"]) for part in whole.contents())
            )
            parts = (*phrase.contents(), *held)
            return any(_is_headed_by(term.head, term.modifiers, part) for part in parts)
        if term.slot is Slot.BOTH and not self._actors.is_compound(phrase):
            return False
        if term.roles == ANYTHING:
            return True
        if term.roles:
            is_stranger = "GOV" in term.roles and phrase.head.label == "NNP" and not self._actors.actor(phrase)
            return is_stranger or not self._actors.roles(phrase).isdisjoint(term.roles)
        is_owned = term.preposition is not None and self._actors.is_coded(phrase)
        return term.slot in (None, Slot.SKIP) or is_owned or self._actors.is_party(phrase)

    def _is_loose_word(self, term: Term, clause: Clause) -> bool:
        """Whether something other than a noun phrase meets the term: an adverb, a particle or a gerund."""
        if term.slot or term.modifiers:
            return False
        if term.preposition and not term.head and "TO" in term.preposition.phrases and clause.has_infinitive:
            return True
        if term.preposition:
            clausal = [k.node for k in clause.links if k.preposition in term.preposition.phrases and not k.phrase]
            return any(not term.head or leaf.word in term.head.phrases for n in clausal for leaf in n.leaves())
        if term.head and term.anywhere:
            return self._mentions(term.head, clause)
        return bool(term.head and not term.head.phrases.isdisjoint(clause.extras))

    def _mentions(self, choice: Choice, clause: Clause) -> bool:
        if self._present.isdisjoint(choice.keys):
            return False
        words = self._words(*clause.span)
        ends = (end for end, word in enumerate(words, 1) if word in choice.keys)
        return any(_ends_with(choice, words[:end]) for end in ends)

    def _words(self, start: int, end: int) -> list[str]:
        return [word for word, at in zip(self._tokens.words, self._tokens.starts, strict=True) if start <= at < end]


def _precedence(candidate: tuple[Entry, Rule]) -> tuple[bool, int, bool]:
    entry, rule = candidate
    return rule.builtin, -rule.weight - COMPANION_WEIGHT * len(entry.companions), not (rule.code or rule.mirror)


def _candidates(term: Term, clause: Clause) -> Iterator[Phrase]:
    subjects = [clause.subject] if clause.subject else []
    if not term.preposition:
        return iter(subjects if term.before_verb else clause.objects)
    links = [link for s in subjects for link in s.all_links()] if term.before_verb else clause.all_links()
    return (link.phrase for link in links if link.phrase and link.preposition in term.preposition.phrases)


def _is_headed_by(head: Choice, modifiers: tuple[Choice, ...], phrase: Phrase) -> bool:
    words = phrase.words[: phrase.core.index(phrase.head) + 1]
    return _ends_with(head, words) and not any(choice.keys.isdisjoint(words[:-1]) for choice in modifiers)


def _ends_with(choice: Choice, words: list[str]) -> bool:
    return words[-1] in choice.keys and any(" ".join(words[-length:]) in choice.phrases for length in (1, 2, 3, 4))
