"""Noun phrases and prepositional phrases, read from a tree."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from ...lexicon.verbs.grammar import word_class
from .tree import Node

_CLAUSAL = ("S", "SBAR", "VP", "RRC")
_NOUNS = ("NN", "NNS", "NNP", "NNPS", "PRP")
_HEADS = (*_NOUNS, "VB", "VBP", "VBZ")  # A verb tag at the end of a noun phrase is a mistake.
_LONGEST_TEXT = 80
_LONGEST_LINK = 8  # Characters between a phrase and the one that its preposition adds.
_AFTER_CORE = ("PP", "PRN", "TMP", ":", "-LRB-", *_CLAUSAL)


@dataclass(slots=True, eq=False)
class Phrase:
    core: list[Node]
    """The words up to the head, without what follows it."""
    head: Node
    links: list["Link"] = field(default_factory=list)
    clauses: list[Node] = field(default_factory=list)
    others: list["Phrase"] = field(default_factory=list)
    """The phrases joined to this one by "and"."""
    aliases: list["Phrase"] = field(default_factory=list)
    """Phrases in apposition."""

    @property
    def start(self) -> int:
        return self.core[0].start

    @property
    def end(self) -> int:
        """Where the name of one party ends: after "of the army" or "in Mali", before "on Monday"."""
        end = self.core[-1].end
        for link in self.links:
            if (
                link.preposition not in word_class("BELONGING")
                or not link.phrase
                or link.phrase.start - end > _LONGEST_LINK
            ):
                break
            end = link.phrase.end
        return end

    def end_with(self, phrases: Iterable["Phrase"]) -> int:
        """Its end, or that of the last of these phrases that leaves it short enough to read at a glance."""
        return max([self.end, *(phrase.end for phrase in phrases if phrase.end - self.start <= _LONGEST_TEXT)])

    @property
    def words(self) -> list[str]:
        return [leaf.word for leaf in self.core]

    def all_links(self) -> Iterator["Link"]:
        """Every prepositional phrase within, in order. Parsers often attach them wrongly, so depth is ignored."""
        for link in self.links:
            yield from link.with_nested()
        for other in self.others:
            yield from other.all_links()

    def with_nested(self) -> list["Phrase"]:
        return [self, *self.others, *(link.phrase for link in self.all_links() if link.phrase)]

    def contents(self) -> Iterator["Phrase"]:
        """Itself and its conjuncts, and what they wrap: the food in "tonnes of food" and in "food shipments"."""
        yield self
        if joined := [n for n, leaf in enumerate(self.core[1:], 1) if leaf.label == "CC"]:
            yield Phrase(self.core[: joined[0]], self.core[joined[0] - 1], self.links, self.clauses)
        if self.head.word in word_class("WRAPPER") or self.head.label in ("CD", "$"):
            yield from self.wrapped("OF", "IN", "AS")
        for other in self.others:
            yield from other.contents()

    def wrapped(self, *prepositions: str) -> Iterator["Phrase"]:
        position = self.core.index(self.head)
        if position and self.core[position - 1].label in ("NN", "NNS", "VB"):
            yield Phrase(self.core[:position], self.core[position - 1], self.links, self.clauses)
        for phrase in after(self.links, prepositions):
            yield from phrase.contents()

    def owner(self) -> "Phrase | None":
        """The words before the head, which in "Israel's raid" and "an Israeli raid" name who acts."""
        words = self.core[: self.core.index(self.head)]
        named = [n + 1 for n, leaf in enumerate(words) if leaf.label in ("NNP", "NNPS", "JJ", "PRP$")]
        return flat_phrase(words[: (named or [0])[-1]])


@dataclass(slots=True, eq=False)
class Link:
    """A prepositional phrase. Its object is a noun phrase or a clause."""

    preposition: str
    phrase: Phrase | None
    node: Node
    reduced: bool = False
    """It hangs on a participle, as in "sanctions imposed on Mali"."""

    def with_nested(self) -> Iterator["Link"]:
        yield self
        is_aside = self.preposition in word_class("CIRCUMSTANCE")
        if self.phrase and not is_aside and self.phrase.head.word not in word_class("BACKDROP"):
            yield from self.phrase.all_links()


def after(links: Iterable[Link], prepositions: Container[str]) -> list[Phrase]:
    """The noun phrases that follow these prepositions."""
    return [link.phrase for link in links if link.phrase and link.preposition in prepositions]


def flat_phrase(leaves: list[Node]) -> Phrase | None:
    """Drops a date at the end, as in "Denmark last week". A phrase that is only a date is none."""
    dated = False
    while leaves and (leaves[-1].label in (",", "CC") or _is_date(leaves, dated)):
        dated, leaves = dated or leaves[-1].label not in (",", "CC"), leaves[:-1]
    if not leaves or (dated and leaves[-1].label not in _NOUNS):
        return None
    return Phrase(leaves, next((leaf for leaf in reversed(leaves) if leaf.label in _HEADS), leaves[-1]))


def _is_date(leaves: list[Node], before_date: bool) -> bool:
    last = leaves[-2] if leaves[-1].label == "CD" and len(leaves) > 1 else leaves[-1]
    is_month = last.word in word_class("MONTH") and (before_date or last is not leaves[-1])
    return is_month or last.word in word_class("TIME") or (before_date and last.label in ("JJ", "DT", "CD", "RB"))


def read_phrase(node: Node) -> Phrase | None:
    children = node.children
    cut = next((n for n, child in enumerate(children) if n and child.label in _AFTER_CORE), len(children))
    nested = [n for n, child in enumerate(children[:cut]) if child.label == "NP" and child.children[-1].label != "POS"]
    if nested and not any(child.label in _NOUNS for child in children[:cut]):
        phrase, cut = read_phrase(children[nested[0]]), nested[0] + 1
        if not phrase and nested[1:]:
            phrase, cut = read_phrase(children[nested[1]]), nested[1] + 1
        elif phrase:
            phrase.core[:0] = [leaf for child in children[: cut - 1] for leaf in child.leaves()]
    else:
        phrase = flat_phrase([leaf for child in children[:cut] for leaf in child.leaves()])
    if phrase:
        _add_followers(phrase, children[cut:])
    return phrase


def _add_followers(phrase: Phrase, followers: list[Node]) -> None:
    is_list = any(node.label in ("CC", "CONJP") for node in followers)
    for node in followers:
        if node.label == "NP" and (other := read_phrase(node)):
            (phrase.others if is_list else phrase.aliases).append(other)
        elif node.label == "PP":
            phrase.links += read_links(node)
        elif node.label in ("VP", "ADJP"):
            phrase.links += [link for child in node.each("PP") for link in read_links(child, reduced=True)]
        if node.label in _CLAUSAL:
            phrase.clauses.append(node)


def links_within(node: Node) -> list[Link]:
    return [link for child in node.each("PP") for link in read_links(child)]


def read_links(node: Node, reduced: bool = False) -> list[Link]:
    """One link, or several where prepositional phrases are joined or stacked, as in "out of Syria"."""
    prepositions, nouns = node.each("IN", "TO", "VBG", "VBN", "RP"), node.each("NP")
    inner = [link for child in node.each("PP") for link in read_links(child, reduced)]
    if not prepositions:
        return inner
    phrase = read_phrase(nouns[0]) if nouns else inner[0].phrase if inner else None
    is_month = phrase and len(phrase.core) == 1 and phrase.head.word in word_class("MONTH")
    if nouns and (not phrase or (is_month and prepositions[0].word in word_class("BEFORE_MONTH"))):
        return [*links_within(nouns[0]), *inner]
    return [Link(prepositions[0].word, phrase, node, reduced), *(inner if nouns else inner[1:])]
