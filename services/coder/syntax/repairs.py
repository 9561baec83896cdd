"""Mends the parser's commonest faults, such as taking a clause for one long noun phrase."""

from itertools import pairwise

from .tree import Node, join

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_OPENERS = ("PP", "S", "SBAR", "ADVP", "FRAG", "NP")
_BEFORE_VERB = ("NN", "NNS", "NNP", "NNPS", "RB", ",", "-RRB-", "CD")


def as_sentence(node: Node, cues: set[str]) -> Node:
    """The node itself if it is a clause. Else it is cut in two at its first finite verb or, failing that, cue."""
    if _is_clause(node):
        return node
    leaves = node.leaves()
    verbs = [
        leaf
        for leaf, after in pairwise(leaves[1:])
        if leaf.label in _FINITE or (leaf.label == "VBN" and leaf.word in cues and after.label in ("DT", "CD", "PRP$"))
    ]
    guesses = [
        leaf
        for before, leaf, after in zip(leaves, leaves[1:], leaves[2:], strict=False)
        if (leaf.word in cues or leaf.label == "TO") and before.label in _BEFORE_VERB and after.word != "OF"
    ]
    verb = next(iter(verbs or guesses), None)
    if not verb or not (subject := _before(node, verb)):
        return node
    while len(subject.children) == 1 and subject.children[0].children:
        subject = subject.children[0]
    return join("S", [join("NP", subject.children), _verb_phrase(node, verb)])


def _verb_phrase(node: Node, verb: Node) -> Node:
    """The verb with all that follows it in the node."""
    path = list(node.path_to(verb))
    followers = [child for parent in reversed(path) for child in parent.children if child.start >= verb.end]
    if not verb.label.startswith(("VB", "MD", "TO")):
        verb.label = "VBP"
    bare = next((n for n, child in enumerate(followers) if not _is_nominal(child)), len(followers))
    if bare and followers[0].label != "NP":
        followers[:bare] = [join("NP", followers[:bare])]
    return join("VP", [verb, *followers])


def swallowed_subject(sentence: Node, predicate: Node) -> list[Node]:
    """The noun phrase that ends an opening phrase: "On 21 June Mexican police / arrested"."""
    openers = [child for child in sentence.each(*_OPENERS) if 0 <= predicate.start - child.end <= 1]
    if not openers or predicate.first.label not in _FINITE or openers[0].first.word == "WHAT":
        return []
    nouns = [node for node in openers[0].path_to(openers[0].last) if node.label == "NP"]
    if nouns and nouns[0] is openers[0]:
        del nouns[0]
    return [node for node in nouns if not node.each(",")][:1]


def share_objects(conjuncts: list[Node]) -> list[Node]:
    """Gives the first verb of "attacked and boarded by rebels" what follows the last."""
    if conjuncts and conjuncts[0].children[0].label == "VBN":  # "was accused of looting / and killing"
        conjuncts = [node for node in conjuncts if node.children[0].label != "VBG"]
    shared = conjuncts[-1].children[1:] if conjuncts else []
    return [node if node.children[1:] else join("VP", [*node.children, *shared]) for node in conjuncts]


def without_measure(node: Node) -> Node:
    """Drops the "two days" of "two days after"."""
    if node.label == "SBAR" and node.children[0].label in ("NP", "RB", "ADVP") and node.children[1:]:
        return join("SBAR", node.children[1:])
    return node


def _is_nominal(node: Node) -> bool:
    return node.label.startswith(("N", "JJ", "DT", "CD", "PRP"))


def _is_clause(node: Node) -> bool:
    if node.label in ("SQ", "SBARQ") or (node.label in ("S", "SINV") and node.each("VP")):
        return True
    return (
        node.label != "NP"
        and (not node.each("NP") or any(child.word == ":" for child in node.children))
        and any(map(_is_clause, node.each("ROOT", "FRAG", "S", "SINV", "SQ", "SBARQ")))
    )


def _before(node: Node, leaf: Node) -> Node | None:
    if node.end <= leaf.start:
        return node
    children = [part for child in node.children if child.start < leaf.start and (part := _before(child, leaf))]
    return join(node.label, children) if children else None
