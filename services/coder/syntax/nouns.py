"""Reads an event noun as a clause, so that "Israel's raid on Gaza" matches as "Israel raided Gaza" does."""

from collections.abc import Iterator

from ...lexicon.verbs.grammar import Stance, word_class
from .clauses import Clause
from .phrases import Phrase, after


def governed_nouns(clause: Clause, stance: Stance, particle: str) -> Iterator[Clause]:
    """The nouns that a verb of this stance takes, as "called for" takes "talks"."""
    tells = stance is Stance.DEMAND and clause.word.word in word_class("SAY")
    if not particle and (tells or clause.word.word in word_class("STATIVE")):
        return
    linked = clause.after(particle)
    for phrase in (clause.objects if not particle or particle in clause.extras else linked)[:2]:
        for content in phrase.contents():
            yield as_clause(content, clause, clause.subject)


def as_clause(phrase: Phrase, carrier: Clause, subject: Phrase | None) -> Clause:
    """The carrier lends its other phrases, since "launched a raid on Gaza" may be parsed either way."""
    own = [link for link in phrase.links if link.preposition != "OF"]
    return Clause(
        phrase.head,
        subject,
        carrier.span,
        objects=after(phrase.links[:1], ["OF"]),
        links=[
            *own,
            *(link for link in carrier.links if link.node.start > phrase.head.start or link.preposition == "IN"),
        ],
        extras=[leaf.word for leaf in phrase.core if leaf is not phrase.head],
        complements=carrier.complements,
        negated=phrase.core[0].word in word_class("NEGATION"),
        body=carrier.body,
        phrase=phrase,
    )
