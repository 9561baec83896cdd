"""Applies a dictionary's transformations, which give a code to one verb's report of another."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...lexicon.verbs.rules import Rule, Transformation
from ..syntax.clauses import Clause
from ..syntax.phrases import Phrase
from .actions import Action
from .interpreter import Interpreter


def transformed(clause: Clause, rules: list[Transformation], interpreter: Interpreter) -> Iterator[Action]:
    """What the first fitting rule makes of each action that the clause governs."""
    if rules and clause.is_fact:
        for action in (
            action for inner in clause.complements if not inner.negated for action in interpreter.meaning(inner)
        ):
            yield from islice(filter(None, (_apply(rule, clause, action) for rule in rules)), 1)


def _apply(rule: Transformation, clause: Clause, action: Action) -> Action | None:
    if not rule.code or (rule.inner and not action.code.startswith(rule.inner.rstrip("0"))):
        return None
    speaker, doer, sufferer = rule.actors
    if doer != "." and (doer in (speaker, "_")) != (action.source is clause.subject):
        return None
    actors: dict[str, Phrase | None] = {sufferer: action.target, doer: action.source, speaker: clause.subject}
    source, target = actors.get(rule.source), actors.get(rule.target)
    line = Rule(code=rule.code, origin=rule.origin, builtin=False)
    return replace(action, code=rule.code, source=source, target=target, clause=clause, rule=line, mirror=None)
