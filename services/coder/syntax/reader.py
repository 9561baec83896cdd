"""Walks a tree and gathers its clauses."""

from dataclasses import replace
from itertools import takewhile

from ...lexicon.verbs.grammar import word_class
from .clauses import Clause, Mood
from .frames import Frame, is_auxiliary
from .phrases import Link, Phrase, links_within, read_links, read_phrase
from .repairs import as_sentence, share_objects, swallowed_subject, without_measure
from .tree import Node

_VERBS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD", "TO")


def read_clauses(root: Node, cues: set[str]) -> list[Clause]:
    """The clauses that no other governs: the main ones first, then relative, adverbial and participial ones."""
    reader = _Reader(cues)
    clauses = reader.below(as_sentence(root, cues), Frame())
    return [clause for clause in clauses if not clause.is_misread_noun] + reader.asides


class _Reader:
    def __init__(self, cues: set[str]) -> None:
        self._cues = cues
        self.asides: list[Clause] = []

    def below(self, node: Node, frame: Frame) -> list[Clause]:
        if node.label in ("SQ", "SBARQ"):
            return []
        if node.label == "NP":
            self._phrase(node, frame)
            return self._parts(node.each("S"), frame)
        if node.label == "VP":
            return self._predicate(node, frame)
        return self._sentence(node, frame) if node.each("VP") else self._parts(node.children, frame)

    def _parts(self, nodes: list[Node], frame: Frame) -> list[Clause]:
        return [clause for node in nodes if node.children for clause in self.below(node, frame)]

    def _sentence(self, node: Node, outer: Frame) -> list[Clause]:
        frame = self._with_subject(node, outer).with_adverbs(node)._replace(links=tuple(links_within(node)))
        clauses: list[Clause] = []
        for child in node.children:
            if child.label == "VP":
                clauses += self._predicate(child, frame)
            elif child.label in ("S", "SINV") and child.each("NP", "S"):
                clauses += self.below(child, Frame(speaker=frame.subject))
            elif child.label in ("S", "SBAR", "PP"):
                self._aside(child, frame)
        return clauses

    def _with_subject(self, node: Node, frame: Frame) -> Frame:
        predicate = node.each("VP")[0]
        nouns = [child for child in node.each("NP") if child.end <= predicate.start or node.label == "SINV"]
        if (frame.speaker or not frame.subject) and not any(map(read_phrase, nouns)):
            nouns = swallowed_subject(node, predicate)
        phrases = [phrase for noun in nouns if (phrase := self._phrase(noun, frame))]
        return frame.with_subject(phrases, node.start, bool(nouns[-1].each("CC"))) if phrases else frame

    def _predicate(self, node: Node, frame: Frame) -> list[Clause]:
        frame = frame.with_adverbs(node)
        verbs, inner = node.each(*_VERBS) or node.each("NN", "NNS", "JJ")[:1], node.each("VP")
        if verbs and is_auxiliary(verbs[0]) and inner:
            frame = frame.with_auxiliary(verbs[0])
        elif verbs:
            clause = frame.open(verbs[0], node)
            self._fill(clause, node, frame)
            frame.close(clause)
            return [clause, *(replace(clause, word=verb) for verb in verbs[1:])]
        frame = frame._replace(links=(*links_within(node), *frame.links))
        for child in node.each("S", "SBAR"):
            self._aside(child, frame)
        return self._parts(share_objects(inner), frame)

    def _fill(self, clause: Clause, node: Node, frame: Frame) -> None:
        after_comma = False
        for child in takewhile(lambda child: child.label != ":", node.children):
            if child.label == "NP" and (phrase := self._phrase(child, frame)):
                clause.objects.append(phrase)
                self._add_infinitives(clause, phrase, frame)
            elif child.label in ("NP", "TMP"):
                clause.links += links_within(child)
            elif after_comma and _is_absolute(child) and frame.mood is Mood.FACT:
                self.asides += self._parts(child.each("S"), Frame(background=frame.background))
            elif child.label == "PP" and not child.each("PRT"):
                self._add_links(clause, child, frame)
            elif child.label == "ADJP" and clause.word.word in word_class("COPULA") and child.each("JJ", "VBN"):
                clause.word = child.each("JJ", "VBN")[0]
                self._fill(clause, child, frame)
            elif child.label in ("PRT", "ADVP", "ADJP", "RB", "RP"):
                clause.extras += [leaf.word for leaf in child.leaves()[:2]]
                clause.links += links_within(child)
            elif child.label in ("S", "SBAR", "VP"):
                self._add_clause(clause, without_measure(child), frame, after_comma)
            after_comma = after_comma or child.label == ","

    def _add_links(self, clause: Clause, node: Node, frame: Frame) -> None:
        links = read_links(node)
        clause.links += links
        for link in links:
            if link.phrase:
                self._relatives(link.phrase, frame)
                self._add_infinitives(clause, link.phrase, frame)
            elif link.preposition in word_class("FACTIVE"):
                self._aside(link.node, frame)
            elif link.preposition in ("TO", "ON", "FROM"):
                clause.complements += self._parts(link.node.each("S"), frame.governed())

    def _add_clause(self, clause: Clause, node: Node, frame: Frame, after_comma: bool) -> None:
        opener = node.children[0]
        is_adverbial = node.label == "SBAR" and opener.label != "S" and opener.word not in ("THAT", "ON", "FOR")
        if is_adverbial or (node.first.label == "VBG" and (after_comma or clause.objects or clause.links)):
            self._aside(node, frame)
        elif node.label != "SBAR" and not node.each("VP", "S", *_VERBS):
            self._fill(clause, node, frame)
        else:
            body = as_sentence(node.children[-1], self._cues) if opener.word == "THAT" else node
            _add_complements(clause, self.below(body, frame.governed()), opener)

    def _add_infinitives(self, clause: Clause, phrase: Phrase, frame: Frame) -> None:
        """In "urged the rebels to withdraw", the parser may hang the infinitive on the noun."""
        for holder in phrase.with_nested():
            nodes = [node for node in holder.clauses if node.first.word in ("TO", "NOT", "THAT")]
            clause.complements += [replace(inner, holder=holder) for inner in self._parts(nodes, frame.governed())]

    def _aside(self, node: Node, frame: Frame) -> None:
        """An adverbial clause or a participle, asserted only if its conjunction and its main clause allow."""
        node = without_measure(node)
        opener = node.first
        if node.label == "S" and opener.label == "VBG":
            self.asides += self.below(node, frame._replace(after_be=False, links=()))
        elif opener.word in word_class("FACTIVE") and frame.mood is Mood.FACT:
            is_earlier = opener.word in word_class("EARLIER")
            inherited = Frame(frame.subject, start=node.start, background=frame.background or is_earlier)
            self.asides += self._parts(node.each("S"), inherited)

    def _phrase(self, node: Node, frame: Frame) -> Phrase | None:
        phrase = read_phrase(node)
        if phrase:
            self._relatives(phrase, frame)
        return phrase

    def _relatives(self, phrase: Phrase, frame: Frame) -> None:
        if frame.mood is not Mood.FACT or frame.negated:
            return
        for holder in phrase.with_nested():
            for node in holder.clauses:
                inherited = Frame(holder, start=holder.start, background=True)
                if node.label == "VP" and node.children[0].label in ("VBN", "VBD"):
                    is_active = any(map(read_phrase, node.each("NP")))  # A main verb, taken for a participle.
                    self.asides += self._predicate(
                        node, inherited._replace(after_be=not is_active, background=not is_active)
                    )
                elif node.first.label == "VBG" and holder.head.word in word_class("DOCUMENT"):
                    has_author = any(leaf.label in ("POS", "NNP", "NN") for leaf in holder.core[:-1])
                    author = holder if has_author else frame.subject
                    self.asides += self.below(node, Frame(author, start=frame.start))
                elif node.label == "SBAR" and _is_relative(node):
                    self.asides += self._parts(node.each("S"), inherited)


def _is_absolute(node: Node) -> bool:
    """A clause with a subject of its own after "with": ", with Peru rejecting the plan"."""
    return any(clause.each("NP") for clause in node.each("S")) and node.children[0].word == "WITH"


def _is_relative(node: Node) -> bool:
    """Not the content of a noun, as in "rumours that Chad attacked"."""
    opener, body = node.children[0], node.children[-1]
    if opener.label == "WHADVP":
        return opener.children[0].word != "THAT"
    return opener.label == "WHNP" and not any(map(read_phrase, body.each("NP")))


def _add_complements(clause: Clause, inners: list[Clause], opener: Node) -> None:
    """In "urged Iran to talk" and "called for talks to end the war", the inner subject is the outer verb's too."""
    clause.complements += inners
    if not inners or not (subject := inners[0].written_subject) or subject is clause.subject:
        return
    is_reported = opener.word == "THAT" or clause.word.word in word_class("SAY")
    if opener.word in ("ON", "FOR"):
        clause.links.append(Link(opener.word, subject, opener))
    elif inners[0].mood is Mood.INFINITIVE or not (is_reported or clause.objects or inners[0].passive):
        clause.objects.append(subject)
