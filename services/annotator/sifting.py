"""Decides which sentences of an article the extractor reads, and which of those are worth the parser's time."""

from collections.abc import Callable, Mapping

from ..core.marks import ACTOR_ROLES, Mark, Passed
from ..core.records import CODED_LANGUAGE, Article
from ..lexicon.load import Lexicon
from ..lexicon.words import tokenise
from ..text.cues import find_cues
from .gate import SHORT, load_gate

WORTH_A_TREE, SURE_OF_CODE = 0.6, 0.4
"""A tree can change a report only where the extractor sees an act, and is unsure of its code or of a long list."""

Marker = Callable[[str], list[Mark]]


def sift(
    article: Article, lexicon: Lexicon, mark: Marker | None, known: Mapping[int, Passed] | None = None
) -> dict[int, Passed]:
    """The passed sentences, by number. One that a user's own line may fit always passes, and is parsed.

    `known` is an earlier result from the same extractor, whose marks are used again.
    """
    if article.document.language != CODED_LANGUAGE:
        return {}
    gate, verbs, passed = load_gate(), lexicon.verbs, {}
    is_short = len(article.sentences) <= SHORT
    for number, (text, relevance) in enumerate(zip(article.sentences, gate.relevances(article.sentences), strict=True)):
        is_users = verbs.has_own and any(find_cues(tokenise(text), verbs).values())
        if not (is_users or gate.passes(relevance, article.sentences)):
            continue
        marks = known[number].marks if known and number in known else mark(text) if mark else None
        is_open = marks is None or is_short or any(map(_is_in_doubt, marks))
        wants_tree = is_users or (is_open and bool(find_cues(tokenise(text), verbs)))
        passed[number] = Passed(round(relevance, 3), marks, wants_tree)
    return passed


def _is_in_doubt(mark: Mark) -> bool:
    has_list = any(len(mark.words(role)) > 2 for role in ACTOR_ROLES)
    return mark.happened >= WORTH_A_TREE and (has_list or max(mark.codes.values(), default=0) < SURE_OF_CODE)
