"""The dates, places and numbers that an account's own sentence gives it: those marked, or else those in its clause."""

import re

from ...core.cameo import VIOLENCE, family
from ...core.marks import Span, overlap
from ...text.analysis import Analysis
from ...text.dates import DatePhrase
from ...text.numbers import count_of
from ...text.places import PlaceName, read_place_name
from ..accounts import Account

KILLINGS = ("1823", "186")
LEAST_PART = 0.7
"""Of the surest part's chance, for another to be added to it."""
_WORD = re.compile(r"\w+(?:-\w+|[,.]\d+)*")


def told_dates(analysis: Analysis, account: Account) -> list[DatePhrase]:
    phrases, marked = analysis.dates(account.number), account.marked("date")
    if account.marks:
        return [p for p in phrases if any(overlap((p.start, p.end), words.span) for words in marked)]
    return [phrase for phrase in phrases if account.in_clause((phrase.start, phrase.end))]


def told_places(analysis: Analysis, account: Account) -> list[PlaceName]:
    if account.marks:
        return [read_place_name(analysis.sentence(account.number), words.span) for words in account.marked("place")]
    return [found for found in analysis.places(account.number) if account.in_clause(found.span)]


def told_number(analysis: Analysis, account: Account, name: str) -> int | None:
    """`name` is one of `NUMBERS`. Parts add up: "two soldiers and three rebels"."""
    text, marked = analysis.texts[account.number], account.marked(name)
    least = LEAST_PART * max((words.chance for words in marked), default=0)
    spans = [words.span for words in marked if words.chance >= least]
    if name == "killed" and not spans and _is_killing(analysis, account):
        spans = [one.span for one in account.targets if one.code and one.code.role]
    return sum(count_of(text[slice(*span)]) or 0 for span in {_whole_words(text, span) for span in spans}) or None


def _whole_words(text: str, span: Span) -> Span:
    """The extractor may mark only a part of "forty-two" or "1,200"."""
    touched = [word.span() for word in _WORD.finditer(text) if overlap(word.span(), span)] or [span]
    return touched[0][0], touched[-1][1]


def _is_killing(analysis: Analysis, account: Account) -> bool:
    """Whether the words for the act say that its targets died: "shot dead a judge"."""
    sentence = analysis.sentence(account.number)
    at = sentence.word_at(account.trigger[0])
    is_deadly = not sentence.vocabulary.deadly.isdisjoint(sentence.words[at : at + 2])
    return account.code in KILLINGS or (is_deadly and family(account.code) == VIOLENCE)
