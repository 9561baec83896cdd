"""All that the verb dictionaries find in one sentence. Nothing is dropped here: the judge does that."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.marks import Span
from ...lexicon.mentions import Actor
from ...lexicon.verbs.rules import Rule
from ...text.analysis import Analysis
from ...text.cues import find_cues
from ..syntax.phrases import Phrase
from ..syntax.reader import read_clauses
from ..syntax.tree import read_tree
from .actions import Action
from .actors import Actors
from .interpreter import Interpreter
from .matching import Matcher
from .transformations import transformed

LARGEST_COMPOUND = 12


class Party(NamedTuple):
    span: Span
    actor: Actor | None
    is_someone: bool


class Proposal(NamedTuple):
    code: str
    mirror: str | None
    """The code from each target to each source."""
    rule: Rule
    trigger: Span
    governor: Span
    """The outermost word that went into the code: "threatened" in "threatened to attack"."""
    clause: Span
    sources: list[Party]
    targets: list[Party]
    background: bool
    tag: str
    """The governor's part of speech."""


class Findings(NamedTuple):
    proposals: list[Proposal]
    vetoes: dict[Span, str]
    """The words of which a user's own line says that they are no event, each with that line."""


def match_patterns(analysis: Analysis, number: int, tree: str) -> Findings:
    tokens, verbs = analysis.tokens(number), analysis.lexicon.verbs
    cues = set(find_cues(tokens, verbs))
    root, actors = read_tree(tree, analysis.texts[number], analysis.start(number)), Actors(analysis, number)
    interpreter = Interpreter(Matcher(verbs, tokens, cues, actors), actors)
    actions: list[Action] = []
    for clause in read_clauses(root, cues):
        actions += interpreter.asserted(clause)
        actions += transformed(clause, verbs.transformations_of(clause.word.word), interpreter)
    proposals = [_proposal(action, actors) for action in actions if action.source or action.target]
    return Findings(proposals, {(word.start, word.end): line for word, line in interpreter.vetoes.items()})


def _proposal(action: Action, actors: Actors) -> Proposal:
    doer, word = action.source and actors.doer(action.source), action.clause.word
    sources, targets = list(_parties(doer, actors)), list(_parties(action.target, actors))
    if doer and actors.is_instrument(doer):  # "The Kabul bomb" is nobody's.
        sources = [party._replace(actor=None) for party in sources]
    if action.mirror == action.code and not targets:
        sources, targets = sources[:1], sources[1:]
    return Proposal(
        code=action.code,
        mirror=action.mirror,
        rule=action.rule,
        trigger=(action.trigger.start, action.trigger.end),
        governor=(word.start, word.end),
        clause=action.clause.span,
        sources=sources,
        targets=targets,
        background=action.clause.background,
        tag=word.label,
    )


def _parties(whole: Phrase | None, actors: Actors) -> Iterator[Party]:
    """An actor's words take in the description that gave its code, and a thing's words say which thing."""
    for phrase in actors.parties(whole)[:LARGEST_COMPOUND] if whole else ():
        is_someone = actors.is_party(phrase)
        end = phrase.end_with(phrase.aliases if is_someone else phrase.with_nested())
        yield Party((phrase.start, end), actors.actor(phrase), is_someone)
