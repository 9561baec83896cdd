"""Penn Treebank trees, with each node's place in the sentence."""

import re
from collections.abc import Iterator

from ...lexicon.words import plain
from ...text.casing import for_parser

_PIECE = re.compile(r"(\()\s*([^\s()]*)(?:\s+([^\s()]+)\s*\))?|\)", re.ASCII)
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_SILENT = frozenset(["``", "''", ".", "HYPH", "NFP", "-NONE-"])
_LONGEST_GAP = 150
_DEEPEST = 80


class Node:
    """A phrase, or with no children a word, folded as in the dictionaries. Offsets count characters."""

    __slots__ = ("children", "end", "is_proper", "label", "start", "word")

    def __init__(self, label: str, word: str = "", start: int = 0, end: int = 0) -> None:
        self.label, self.word, self.start, self.end = label, word, start, end
        self.children: list[Node] = []
        self.is_proper = False

    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves()] if self.children else [self]

    @property
    def first(self) -> "Node":
        """Its first word."""
        return self.children[0].first if self.children else self

    @property
    def last(self) -> "Node":
        return self.children[-1].last if self.children else self

    def each(self, *labels: str) -> list["Node"]:
        return [child for child in self.children if child.label in labels]

    def path_to(self, leaf: "Node") -> Iterator["Node"]:
        """This node and those below it that hold the leaf, from the top."""
        yield self
        for child in self.children:
            if child.start <= leaf.start < child.end:
                yield from child.path_to(leaf)
                return


def join(label: str, children: list[Node]) -> Node:
    node = Node(label, "", children[0].start, children[-1].end)
    node.children = children
    return node


def read_tree(tree: str, sentence: str, start: int = 0) -> Node:
    """Leaves out quotation marks, full stops and words before `start`. A tree that is too deep comes back empty."""
    pieces = _PIECE.findall(tree)
    tagged = [(label, _ESCAPES.get(token) or plain(token)) for _, label, token in pieces if token]
    leaves = _align(tagged, for_parser(sentence))
    if leaves.count(None) > sum(label in _SILENT for label, _ in tagged):  # An imported tree has every word.
        leaves = _align(tagged, sentence)
    leaves.reverse()
    stack = [Node("ROOT", end=len(sentence))]
    for opening, label, token in pieces:
        if token:
            if (leaf := leaves.pop()) and start <= leaf.start:
                stack[-1].children.append(leaf)
        elif opening:
            stack.append(Node("TMP" if label == "NP-TMP" else label.partition("-")[0]))
            if len(stack) > _DEEPEST:
                return Node("ROOT")
        elif len(stack) > 1 and (node := stack.pop()).children:
            node.start, node.end = node.children[0].start, node.children[-1].end
            stack[-1].children.append(node)
    return stack[0]


def _align(tagged: list[tuple[str, str]], sentence: str) -> list[Node | None]:
    """Each word at its place in the sentence, or None if it is silent or cannot be found."""
    text, cursor = _comparable(plain(sentence)), 0
    leaves: list[Node | None] = []
    for label, token in tagged:
        at = -1 if label in _SILENT else text.find(_comparable(token), cursor, cursor + len(token) + _LONGEST_GAP)
        if at < 0:
            leaves.append(None)
            continue
        cursor = at + len(token)
        leaf = Node(label, token.upper().replace(".", ""), at, cursor)
        leaf.is_proper = label.startswith("NNP") or (label == "JJ" and token[0].isupper() and bool(leaves))
        leaves.append(leaf)
    return leaves


def _comparable(text: str) -> bytes:
    """One byte a character, whatever its case."""
    return text.encode("ascii", "replace").upper()
