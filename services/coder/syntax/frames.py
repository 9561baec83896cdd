"""What a verb inherits from the phrases above it: its subject, mood, negation and voice."""

from typing import NamedTuple

from ...lexicon.verbs.grammar import word_class
from .clauses import Clause, Mood
from .phrases import Link, Phrase, after
from .tree import Node

_MODALS = (Mood.WILL, Mood.WOULD, Mood.MUST, Mood.SHOULD)


class Frame(NamedTuple):
    subject: Phrase | None = None
    speaker: Phrase | None = None
    start: int | None = None
    mood: Mood = Mood.FACT
    modal: Node | None = None
    negated: bool = False
    after_be: bool = False
    background: bool = False
    links: tuple[Link, ...] = ()

    def governed(self) -> "Frame":
        """The frame of a clause that this one's verb governs."""
        return Frame(self.subject, self.subject, self.start, background=self.background)

    def with_subject(self, phrases: list[Phrase], start: int, is_list: bool) -> "Frame":
        """The last phrase before the verb is the subject. One just before it describes it, or begins its list."""
        *earlier, subject = phrases
        adjacent = [phrase for phrase in earlier if subject.start - phrase.end <= len(", ")]
        if self.speaker and _echoes(subject, self.speaker):
            subject = self.speaker
        elif is_list and adjacent and adjacent[0].head.is_proper:
            adjacent[0].others.append(subject)
            subject = adjacent[0]
        else:
            subject.aliases += adjacent
        negated = self.negated or subject.core[0].word in word_class("NEGATION")
        return self._replace(subject=subject, start=start, negated=negated)

    def with_adverbs(self, node: Node) -> "Frame":
        """Only those before the verb's object or its own verb phrase count."""
        end = next((child.start for child in node.each("VP") or node.each("NP", "PP")), node.end)
        adverbs = (child for child in node.each("RB", "ADVP", "CC") if child.start < end)
        if not (words := {leaf.word for child in adverbs for leaf in child.leaves()}):
            return self
        if words & word_class("NEGATION") and not any(leaf.word == "ONLY" for leaf in node.leaves()[:4]):
            return self._replace(negated=True)
        return self._replace(mood=Mood.UNREAL) if words & word_class("HABITUAL") else self

    def with_auxiliary(self, verb: Node) -> "Frame":
        mood = self.mood
        if verb.label == "TO":
            mood = Mood.INFINITIVE
        elif verb.label == "MD":
            mood = next((mood for mood in _MODALS if verb.word in word_class(mood.name)), Mood.UNREAL)
        elif verb.word == "HAVE" and mood in _MODALS:
            mood = Mood.UNREAL
        background = self.background or (verb.word == "HAD" and not self.speaker)
        modal = verb if verb.label == "MD" else self.modal
        return self._replace(mood=mood, modal=modal, after_be=verb.word in word_class("BE"), background=background)

    def open(self, verb: Node, body: Node) -> Clause:
        """A clause that has yet to be given its objects."""
        span = (body.start if self.start is None else self.start, body.end)
        clause = Clause(verb, self.subject, span, speaker=self.speaker, body=body, modal=self.modal)
        clause.mood, clause.negated, clause.background = self.mood, self.negated, self.background
        return clause

    def close(self, clause: Clause) -> None:
        """Adds the phrases from above, and turns a passive round."""
        clause.links += self.links
        links = (link for link in clause.all_links() if not link.reduced)
        agents = [phrase for phrase in after(links, ["BY"]) if phrase.head.word not in word_class("MEANS")]
        is_participle = clause.word.label in ("VBN", "VBD") and clause.word.word not in word_class("STATIVE")
        if is_participle and (self.after_be or _is_bare_passive(clause, agents)):
            clause.objects[:0] = [clause.subject] if clause.subject else []
            clause.subject, clause.passive = next(iter(agents), None), True


def is_auxiliary(verb: Node) -> bool:
    return verb.label in ("MD", "TO") or verb.word in word_class("BE") or verb.word in word_class("AUXILIARY")


def _is_bare_passive(clause: Clause, agents: list[Phrase]) -> bool:
    """Headlines leave out the "was" of "was held by police"."""
    has_clause = any(inner.written_subject not in (None, clause.subject) for inner in clause.complements)
    needs_object = clause.word.word in word_class("TRANSITIVE") and not has_clause
    return not clause.objects and (needs_object or bool(agents))


def _echoes(pronoun: Phrase, speaker: Phrase) -> bool:
    """In "Kenya said it would" it is Kenya, but in "police said he fled" he is not the police."""
    word, head = pronoun.head.word, speaker.head
    if word in ("HE", "SHE"):
        return head.label == "NNP" or head.word == word or head.word in word_class("PERSON")
    return word in word_class("ECHO") and pronoun.head.label == "PRP"
