"""An action: what one matched clause says was done, by whom and to whom, before its actors are coded."""

from dataclasses import dataclass

from ...lexicon.verbs.codes import MANOEUVRES
from ...lexicon.verbs.rules import Rule, Slot
from ..syntax.clauses import Clause
from ..syntax.phrases import Phrase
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


def _implied_source(clause: Clause, code: str, actors: Actors) -> Phrase | None:
    """Who acts in "troops were deployed" and "killed in a raid"."""
    if code.startswith(MANOEUVRES) and not clause.background:
        return next((phrase for phrase in clause.objects[:1] if actors.roles(phrase) & {"MIL", "COP"}), None)
    phrases = clause.after("IN", "FROM", "ACROSS")
    return next((part for phrase in phrases for part in phrase.contents() if actors.is_instrument(part)), None)
