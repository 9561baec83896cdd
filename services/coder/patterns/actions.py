"""An action: what one matched clause says was done, by whom and to whom, before its actors are coded."""

from dataclasses import dataclass

from ...lexicon.verbs.codes import BY_THE_STATE, MANOEUVRES, TWO_SIDED
from ...lexicon.verbs.grammar import word_class
from ...lexicon.verbs.rules import Rule, Slot
from ..syntax.clauses import Clause
from ..syntax.phrases import Phrase, after
from ..syntax.tree import Node
from .actors import Actors
from .matching import Match
from .targets import find_target

_RECIPROCAL = (["EACH", "OTHER"], ["ONE", "ANOTHER"])


@dataclass(slots=True, frozen=True)
class Action:
    code: str
    source: Phrase | None
    target: Phrase | None
    trigger: Node
    clause: Clause
    """The outermost clause that went into the code."""
    rule: Rule
    mirror: str | None = None
    """The code from target to source. With no target, the code among the members of a compound source."""


def read_action(clause: Clause, match: Match, actors: Actors) -> Action | None:
    """None if the rule says that there is no event."""
    code, mirror = match.rule.code, match.rule.mirror
    source = match.in_slot(Slot.SOURCE) or clause.subject or _implied_source(clause, code or "", actors)
    target = find_target(clause, match, source, actors)
    if not code:
        code, mirror, source, target = mirror, None, target, source
    elif target and target.words in _RECIPROCAL:
        mirror, target = code, None
    elif code == mirror and not match.in_slot(Slot.TARGET) and actors.is_compound(source):
        target = None
    elif not (target and actors.is_party(target)):
        mirror = None
    return Action(code, source, target, clause.word, clause, match.rule, mirror) if code else None


def implied_doer(clause: Clause, actors: Actors) -> Phrase | None:
    """Who acts in a passive about an event noun: "US aid to Mali was cut", "a curfew was imposed in Mali"."""
    noun = clause.objects[0]
    if pair := next(filter(actors.is_compound, clause.after("BETWEEN")), None):
        return pair
    if (owner := actors.owner(noun)) and actors.is_coded(owner):
        return owner if any(map(actors.is_coded, after(noun.links, word_class("TOWARDS")))) else None
    return _country(clause.after("IN"), actors) if not word_class("DECREE").isdisjoint(noun.words) else None


def _country(phrases: list[Phrase], actors: Actors) -> Phrase | None:
    return next((phrase for phrase in phrases if "COUNTRY" in actors.roles(phrase)), None)


def _implied_source(clause: Clause, code: str, actors: Actors) -> Phrase | None:
    """Who acts in "signed between Chad and Mali", "troops were deployed", "arrested in Niger", "killed in a raid"."""
    if code.startswith(TWO_SIDED):
        return next(filter(actors.is_compound, clause.after("BETWEEN")), None)
    if code.startswith(MANOEUVRES) and not clause.background:
        return next((phrase for phrase in clause.objects[:1] if actors.roles(phrase) & {"MIL", "COP"}), None)
    phrases = clause.after("IN", "FROM", "ACROSS")
    if code.startswith(BY_THE_STATE):
        return _country(phrases, actors)
    return next((part for phrase in phrases for part in phrase.contents() if actors.is_instrument(part)), None)
