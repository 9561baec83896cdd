"""Chooses the phrase that a matched clause is directed at."""

from collections.abc import Iterator

from ...core.records import NO_COUNTRY
from ...lexicon.verbs.codes import (
    BLAMING,
    CONFRONTING,
    DENIAL,
    DISSENT,
    FRIENDLY,
    LITIGATION,
    MANOEUVRES,
    MEETING,
    OF_CLAUSES,
    OF_OFFICE,
    OF_PURPOSES,
    OF_SUBJECTS,
    ON_THE_GROUND,
    SELF_CONTAINED,
)
from ...lexicon.verbs.grammar import word_class
from ...lexicon.verbs.rules import Slot
from ..syntax.clauses import Clause, Mood
from ..syntax.phrases import Link, Phrase, after
from .actors import Actors
from .matching import Match

_AUTHORING = ("BY", "FROM")
_OWNING = (*_AUTHORING, "OF")


def find_target(clause: Clause, match: Match, source: Phrase | None, actors: Actors) -> Phrase | None:
    """The pattern's own choice; else the object; else what a preposition points at. A thing gives way to its owner."""
    code = match.rule.code or ""
    passed = [*(source.with_nested() if source else ()), *_bystanders(clause, code, actors)]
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
        if code.startswith(DISSENT):  # A protest against a thing is aimed at its author, or else at where it is held.
            owners = [*after(later, ["BY"]), *owners, *filter(actors.is_place, after(links, word_class("LOCATIVE")))]
    else:
        owners = [] if actors.is_party(target) else [*after(target.all_links(), _AUTHORING), *_possessors(target)]
    return next(filter(actors.is_coded, owners), target)


def _bystanders(clause: Clause, code: str, actors: Actors) -> list[Phrase]:
    """The court in which a suit is filed, the victim of what is condemned, and the enemy against whom help is given."""
    if code.startswith(BLAMING):
        things = (*clause.objects, *(link.phrase for link in clause.all_links() if link.phrase))
        ends = [
            part.head.end for thing in things for part in (thing, *thing.others) if part.head.word in word_class("HARM")
        ]
        return [victim for victim in clause.after("AGAINST") if ends and victim.start > min(ends)]
    if code.startswith(LITIGATION):
        return [venue for venue in clause.after("IN", "AT", "WITH", "BEFORE") if "JUD" in actors.roles(venue)]
    return clause.after("AGAINST") if code.startswith(FRIENDLY) else []


def _possessors(thing: Phrase) -> Iterator[Phrase]:
    """Through "of" alone: the army in "the use of the army", but no one in "a ban on groups of people"."""
    for phrase in after(thing.links, ["OF"]):
        yield phrase
        yield from _possessors(phrase)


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
    yield from filter(actors.is_party, aimed[:1] if code.startswith(ON_THE_GROUND) or match.entry.is_noun else ())
    if code.startswith(OF_SUBJECTS):
        subjects = (inner.subject for inner in clause.complements[:1] if inner.holder)
        yield from (
            phrase for phrase in subjects if phrase and phrase is not clause.subject and actors.is_party(phrase)
        )
    yield from (*(phrase for phrase in named if not _is_own(phrase, clause, code, actors)), *aimed[:1])
    yield from _actors_nearby(clause, code, links, spent, actors)
    yield from _last_resorts(clause, match, links, actors)
    if not code.startswith(SELF_CONTAINED):
        yield from (phrase for phrase in objects if not actors.is_coded(phrase))
        yield from (link.phrase for link in clause.remote_links() if link.phrase and link.phrase not in spent)
    if code.startswith(CONFRONTING):
        yield from _opponents(clause, max((phrase.core[-1].end for phrase in spent), default=0), actors)


def _is_own(phrase: Phrase, clause: Clause, code: str, actors: Actors) -> bool:
    """Japan is not the target when its envoy pledges "Tokyo's support", or when it sends "Japanese troops"."""
    if phrase.head.word in word_class("GESTURE"):
        return phrase.owner() is not None
    thing, mover = actors.actor(phrase), actors.actor(clause.subject) if clause.subject else None
    return code.startswith(MANOEUVRES) and bool(thing and mover and thing.code[:3] in (NO_COUNTRY, mover.code[:3]))


def _actors_nearby(
    clause: Clause, code: str, links: list[Link], spent: list[Phrase], actors: Actors
) -> Iterator[Phrase]:
    pointed = after(links, word_class("TOWARDS"))
    owners = after((link for phrase in spent for link in phrase.links), _OWNING)
    yield from filter(actors.is_coded, (*pointed, *owners))
    yield from filter(actors.is_party, pointed)
    if code.startswith(OF_PURPOSES):
        yield from filter(actors.is_coded, _governed(clause, code))
    if code.startswith(DISSENT):
        yield from (link.phrase for link in clause.remote_links() if link.phrase and "GOV" in actors.roles(link.phrase))


def _last_resorts(clause: Clause, match: Match, links: list[Link], actors: Actors) -> Iterator[Phrase]:
    """The place of the action, the thing that it concerns, or a party that the parser put out of reach."""
    code = match.rule.code or ""
    if code.startswith(ON_THE_GROUND):
        places = after(links, word_class("LOCATIVE") | word_class("DESTINATION"))
        yield from filter(actors.is_named, places)
        yield from (phrase for phrase in places if phrase.head.word in word_class("AREA"))
    if not code.startswith(SELF_CONTAINED):
        yield from after(links, word_class("TOWARDS"))
        yield from _governed(clause, code) if code.startswith(OF_CLAUSES) else ()
    if code.startswith(ON_THE_GROUND) or match.rule.mirror:
        yield from filter(actors.is_party, after(clause.remote_links(), word_class("TOWARDS")))
    if code.startswith(ON_THE_GROUND) and not code.startswith(OF_OFFICE):
        yield from filter(actors.is_place, after([*clause.links, *clause.remote_links()], ["IN"]))


def _opponents(clause: Clause, start: int, actors: Actors) -> Iterator[Phrase]:
    """The actors in the rest of the clause that could be opposed, as fellow protesters could not."""
    for phrase in clause.remote_phrases():
        roles = actors.roles(phrase)
        if phrase.start > start and roles and roles.isdisjoint(word_class("CROWD")):
            yield phrase


def _governed(clause: Clause, code: str) -> Iterator[Phrase]:
    """The phrases of the clause that this one governs. To deny "reports that Peru spied" is not aimed at Peru."""
    for inner in clause.complements[:1]:
        if inner.holder and inner.mood is not Mood.INFINITIVE and code.startswith(DENIAL):
            return
        if inner.subject and inner.subject is not clause.subject:
            yield inner.subject
            return
        yield from inner.objects
        yield from (link.phrase for link in inner.all_links() if link.phrase)
