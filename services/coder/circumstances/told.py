"""The dates, places and numbers that an account's own sentence gives it: those marked, or else those in its clause."""

from ...core.cameo import VIOLENCE, family
from ...core.marks import overlap
from ...text.analysis import Analysis
from ...text.dates import DatePhrase
from ...text.numbers import count_of
from ...text.places import PlaceName, read_place_name
from ..accounts import Account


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
    spans = [words.span for words in account.marked(name)]
    if name == "killed" and not spans and _is_killing(analysis, account):
        spans = [one.span for one in account.targets if one.code and one.code.role]
    return sum(count_of(analysis.texts[account.number][slice(*span)]) or 0 for span in spans) or None


def _is_killing(analysis: Analysis, account: Account) -> bool:
    """Whether the words for the act say that its targets died: "shot dead a judge"."""
    sentence = analysis.sentence(account.number)
    at = sentence.word_at(account.trigger[0])
    is_deadly = not sentence.vocabulary.deadly.isdisjoint(sentence.words[at : at + 2])
    return is_deadly and family(account.code) == VIOLENCE
