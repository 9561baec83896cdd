"""Works out what the clauses of one sentence assert."""

from collections.abc import Iterator
from dataclasses import replace

from ...lexicon.verbs.codes import VIOLENT
from ...lexicon.verbs.grammar import Stance, governors, word_class
from ..syntax.clauses import Clause, Mood
from ..syntax.nouns import as_clause, governed_nouns
from ..syntax.phrases import Phrase, after
from ..syntax.tree import Node
from .actions import Action, read_action
from .actors import Actors
from .matching import Match, Matcher
from .stances import DONE, in_mood, takes, under_stance


class Interpreter:
    def __init__(self, matcher: Matcher, actors: Actors) -> None:
        self._matcher, self._actors = matcher, actors
        self._meanings: dict[tuple[Node, Phrase | None, bool], list[Action]] = {}
        self.vetoes: dict[Node, str] = {}
        """The words of which a user's own line says that they are no event, each with that line."""

    def asserted(self, clause: Clause) -> Iterator[Action]:
        """What a clause that stands as fact reports, and what it reports others as saying."""
        if clause.is_fact and clause.subject and not clause.passive:
            yield from self._happening(clause.subject, clause)
        actions = self.meaning(clause) or self._of_modal(clause)
        yield from filter(None, (in_mood(action, clause, self._actors) for action in actions))
        if clause.is_fact and clause.word.word in word_class("SAY"):
            for inner in clause.complements:
                if not (inner.holder or (inner.is_subjunctive and clause.word.word in governors())):
                    yield from self.asserted(inner)

    def meaning(self, clause: Clause) -> list[Action]:
        """The actions of a clause as if it were fact. Remembered, since each stance of each governor asks again."""
        key = clause.word, clause.subject, clause.is_noun
        if key not in self._meanings:
            self._meanings[key] = self._interpret(clause)
        return self._meanings[key]

    def _of_modal(self, clause: Clause) -> list[Action]:
        """Whatever the verb, "must" demands something and "will not" refuses it."""
        if not clause.modal or clause.word.word in word_class("BE") or not (clause.negated or clause.mood is Mood.MUST):
            return []
        return self.meaning(replace(clause, word=clause.modal)) if clause.objects or clause.speaker else []

    def _interpret(self, clause: Clause) -> list[Action]:
        """A pattern that names the object outranks the object's own meaning as an event noun."""
        match = self._matcher.best(clause)
        is_explicit = match is not None and any(term.head and not term.before_verb for term, _ in match.filled)
        for stance, particle in governors().get(clause.word.word, ()):
            if is_explicit and (stance in DONE or not clause.complements):
                break
            if actions := self._governed(clause, stance, particle):
                return actions
        return self._own(clause, match)

    def _own(self, clause: Clause, match: Match | None) -> list[Action]:
        if match and not (match.rule.builtin or match.rule.code or match.rule.mirror):
            self.vetoes[clause.word] = match.rule.origin
        if not match or not (action := read_action(clause, match, self._actors)):
            return []
        code = self._matcher.refine(action.code, clause) if match.rule.builtin else action.code
        return (
            [replace(action, code=code, mirror=code if action.mirror == action.code else action.mirror)] if code else []
        )

    def _governed(self, clause: Clause, stance: Stance, particle: str) -> list[Action]:
        """The actions of the clauses that a verb governs, or else of its nouns: in "urged talks", the talks."""
        if particle and particle not in (*clause.extras, *(link.preposition for link in clause.all_links())):
            return []
        inners = [inner for inner in clause.complements if takes(clause, stance, inner) and self.meaning(inner)]
        chosen = inners or governed_nouns(clause, stance, particle)
        found = ((inner, action) for inner in chosen for action in self.meaning(inner))
        return list(
            filter(None, (under_stance(clause, stance, inner, action, self._actors) for inner, action in found))
        )

    def _happening(self, subject: Phrase, carrier: Clause) -> Iterator[Action]:
        """An event noun that is the subject: "talks between Chile and Peru began"."""
        is_news = carrier.word.word in word_class("OCCUR")
        if not is_news and carrier.word.label not in ("VBD", "VBN"):
            return
        for phrase in (phrase for phrase in subject.contents() if self._matcher.is_cue(phrase.head)):
            agents = (*after(phrase.all_links(), ("BY", "BETWEEN")), self._actors.owner(phrase))
            if agent := next((agent for agent in agents if agent and self._actors.is_coded(agent)), None):
                noun = as_clause(phrase, replace(carrier, links=[], complements=[], body=None), agent)
                noun.background = carrier.background or not is_news
                yield from filter(self._is_aimed, self._own(noun, self._matcher.best(noun)))

    def _is_aimed(self, action: Action) -> bool:
        is_hit = action.target is not None and (action.code.startswith(VIOLENT) or self._actors.is_coded(action.target))
        return is_hit or action.mirror is not None
