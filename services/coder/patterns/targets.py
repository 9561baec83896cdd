"""Chooses the phrase that a matched clause is directed at."""

from collections.abc import Iterator

from ...lexicon.verbs.codes import (
    CONFRONTING,
    MEETING,
    OF_CLAUSES,
    OF_OFFICE,
    OF_PURPOSES,
    ON_THE_GROUND,
    SELF_CONTAINED,
)
from ...lexicon.verbs.grammar import word_class
from ...lexicon.verbs.rules import Slot
from ..syntax.clauses import Clause
from ..syntax.phrases import Link, Phrase, after
from .actors import Actors
from .matching import Match

_OWNING = ("BY", "FROM", "OF")


def find_target(clause: Clause, match: Match, source: Phrase | None, actors: Actors) -> Phrase | None:
    """The pattern's own choice; else the object; else what a preposition points at. A thing gives way to its owner."""
    code = match.rule.code or ""
    passed = source.with_nested() if source else []
    links = [link for link in clause.all_links() if link.phrase not in passed]
    links = [link for link in links if link.node.start >= clause.word.start or clause.passive]
    choices = (
        phrase
        for phrase in _choices(clause, match, links, actors)
        if phrase in clause.objects or (phrase not in passed and _may_be_target(phrase, source))
    )
    if not (target := next(choices, None)) or actors.is_coded(target) or target.head.label in ("NNP", "PRP"):
        return target
    if code.startswith(ON_THE_GROUND):
        later = [link for link in links if link.node.start > target.start][:2]
        owners = after(later, word_class("BELONGING" if actors.is_party(target) else "LOCATIVE"))
    else:
        owners = [] if actors.is_party(target) else after(target.links, _OWNING)
    return next(filter(actors.is_coded, owners), target)


def _may_be_target(phrase: Phrase, source: Phrase | None) -> bool:
    is_bare = phrase.head.label in ("CD", "DT", "EX") and not phrase.links
    return not is_bare and phrase.head.word not in word_class("PRETEXT") and not (source and source.head is phrase.head)


def _choices(clause: Clause, match: Match, links: list[Link], actors: Actors) -> Iterator[Phrase]:
    """The phrases that could be the target, likeliest first. Those that the pattern has spent say what was done."""
    code = match.rule.code or ""
    spent = [phrase for term, phrase in match.filled if (term.head or term.slot) and phrase is not clause.subject]
    objects = [phrase for phrase in clause.objects if phrase.head.word not in match.entry.companions]
    links = [link for link in links if link.phrase not in spent]
    yield from (phrase for term, phrase in match.filled if term.slot is Slot.TARGET)
    yield from (phrase for phrase in objects if phrase not in spent)
    named = [phrase for phrase in spent if actors.is_named(phrase) and actors.is_coded(phrase)]
    if code.startswith(MEETING):
        yield from (*after([*links, *clause.remote_links()], ("WITH", "BETWEEN")), *named)
        return
    aimed = [phrase for term, phrase in match.filled if term.preposition and phrase not in spent]
    aimed += [*after(links, {"AGAINST", *match.entry.companions}), *after(links, word_class("AIMED"))]
    yield from (*named, *aimed[:1])
    yield from _actors_nearby(clause, code, links, spent, actors)
    yield from _last_resorts(clause, code, links, actors)
    if not code.startswith(SELF_CONTAINED):
        yield from (phrase for phrase in objects if not actors.is_coded(phrase))
        yield from (link.phrase for link in clause.remote_links() if link.phrase and link.phrase not in spent)
    if code.startswith(CONFRONTING):
        yield from _opponents(clause, max((phrase.core[-1].end for phrase in spent), default=0), actors)


def _actors_nearby(
    clause: Clause, code: str, links: list[Link], spent: list[Phrase], actors: Actors
) -> Iterator[Phrase]:
    pointed = after(links, word_class("TOWARDS"))
    owners = after((link for phrase in spent for link in phrase.links), _OWNING)
    yield from filter(actors.is_coded, (*pointed, *owners))
    yield from filter(actors.is_party, pointed)
    if code.startswith(OF_PURPOSES):
        yield from filter(actors.is_coded, _governed(clause))


def _last_resorts(clause: Clause, code: str, links: list[Link], actors: Actors) -> Iterator[Phrase]:
    """The place of the action, the thing that it concerns, or a party that the parser put out of reach."""
    if code.startswith(ON_THE_GROUND):
        places = after(links, word_class("LOCATIVE") | word_class("DESTINATION"))
        yield from filter(actors.is_named, places)
        yield from (phrase for phrase in places if phrase.head.word in word_class("AREA"))
    if not code.startswith(SELF_CONTAINED):
        yield from after(links, word_class("TOWARDS"))
        yield from _governed(clause) if code.startswith(OF_CLAUSES) else ()
    if code.startswith(ON_THE_GROUND) and not code.startswith(OF_OFFICE):
        yield from filter(actors.is_place, after([*clause.links, *clause.remote_links()], ["IN"]))


def _opponents(clause: Clause, start: int, actors: Actors) -> Iterator[Phrase]:
    """The actors in the rest of the clause that could be opposed, as fellow protesters could not."""
    for phrase in clause.remote_phrases():
        roles = actors.roles(phrase)
        if phrase.start > start and roles and roles.isdisjoint(word_class("CROWD")):
            yield phrase


def _governed(clause: Clause) -> Iterator[Phrase]:
    """The phrases of the clause that this one governs."""
    for inner in clause.complements[:1]:
        if inner.subject and inner.subject is not clause.subject:
            yield inner.subject
            return
        yield from inner.objects
        yield from (link.phrase for link in inner.all_links() if link.phrase)
