"""Adds an event up from its reports. Each counts by its confidence, and their order does not matter."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from ..actor_codes import ActorCode
from ..cameo import OWN_MARK, VISITS
from ..records import NO_COUNTRY, NUMBERS
from ..times import timestamp
from .event_tables import PLACE

ADDED_UP = (
    *("event_id", "document", "code", "date", "date_precision", *PLACE, *NUMBERS, "confidence", "mutual", "crime"),
    *("source", "target", "source_name", "target_name"),
    *("sentence", "sentence_number", "source_start", "target_start", "trigger_start"),
)
"""The columns of a report that are needed, beside its document's `outlet`, `title`, `url`, `key` and `published`."""
PLACE_WORTH = {"city": 100, "region": 40, "country": 5, None: 1}
"""One sentence that names the town outweighs many that give only the country."""
DATE_WORTH = {"day": 100, "month": 20, "year": 5, None: 1}
CREDIBLE = 0.5
"""A toll counts if its report has this share of the confidence of the surest that gives one."""
COPIED_WORDS = 14
"""Two accounts that begin or end with this many of the same words are one text."""
WORD = re.compile(r"\w+")

Value = TypeVar("Value")


def add_up(group: Sequence[Any]) -> dict[str, Any]:
    """The event's row, less the scales of its code. A code of the user's own outranks any other."""
    codes = _support(group, attrgetter("code"))
    code = min(codes, key=lambda code: (OWN_MARK not in code, -codes[code], -len(code), code))
    surest = max(group, key=lambda report: (bool(report.title), _weight(report), report.key))
    mutual, crime = (_best(_support(group, attrgetter(name))) for name in ("mutual", "crime"))
    voices = {report.outlet or report.document for report in group}
    return {
        "id": group[0].event_id,
        **_best_of(group, ("date", "date_precision"), lambda report: DATE_WORTH[report.date_precision]),
        **_best_of(group, PLACE, lambda report: PLACE_WORTH[report.place_precision]),
        **_actors([report for report in group if report.code != VISITS.get(code)], mutual),
        **_numbers(group),
        "code": code,
        "confidence": max((report.confidence for report in group if report.confidence is not None), default=None),
        "mutual": mutual,
        "crime": crime,
        "headline": surest.title or None,
        "url": surest.url,
        "corrected": False,
        "reports": len(group),
        "documents": len({report.document for report in group}),
        "outlets": len({report.outlet for report in group if report.outlet}),
        "independent": 1 if len(voices) == 1 else min(len(voices), _originals(group)),
    }


def _weight(report: Any) -> int:
    """A whole number, so that no order of adding can change a sum."""
    return 1 + round(100 * (1 if report.confidence is None else report.confidence))


def _support(
    group: Iterable[Any], value: Callable[[Any], Value], worth: Callable[[Any], int] = lambda _: 1
) -> dict[Value, int]:
    support: dict[Value, int] = defaultdict(int)
    for report in group:
        support[value(report)] += _weight(report) * worth(report)
    return support


def _best(support: dict[Value, int]) -> Value:
    """Of equals, the one that sorts first, which for dates is the earliest."""
    return min(support, key=lambda value: (-support[value], repr(value))) if len(support) > 1 else next(iter(support))


def _best_of(group: Sequence[Any], names: Sequence[str], worth: Callable[[Any], int]) -> dict[str, Any]:
    return dict(zip(names, _best(_support(group, attrgetter(*names), worth)), strict=True))


def _actors(group: Sequence[Any], mutual: bool) -> dict[str, Any]:
    """A mutual event's reports run both ways, so its target is taken from those that have its source."""
    source, source_name = _actor(group, "source")
    target, target_name = _actor([r for r in group if r.source == source] if mutual else group, "target")
    return {"source": source, "source_name": source_name, "target": target, "target_name": target_name}


def _actor(group: Sequence[Any], side: str) -> tuple[str | None, str | None]:
    """A code counts for more if it has a country, and if it has a role."""
    code_of, name_of = attrgetter(side), attrgetter(f"{side}_name")

    def worth(report: Any) -> int:
        code = ActorCode(code_of(report))
        return (1 if code.home == NO_COUNTRY else 5) * (3 if code.role else 1)

    if not (coded := list(filter(code_of, group))):
        return None, None
    code = _best(_support(coded, code_of, worth))
    named = [report for report in coded if code_of(report) == code and name_of(report)]
    return code, _best(_support(named, name_of)) if named else None


def _numbers(group: Sequence[Any]) -> dict[str, int | None]:
    tolls = {name: _tolls(group, name) for name in NUMBERS}
    return {
        **{name: told[-1] if told else None for name, told in tolls.items()},
        "killed_low": min(tolls["killed"], default=None),
        "killed_high": max(tolls["killed"], default=None),
    }


def _tolls(group: Sequence[Any], name: str) -> list[int]:
    """Each article's best-supported credible figure, the latest article's last.

    Early sentences count for more, since later ones give parts and the tolls of other attacks.
    """
    telling = [report for report in group if getattr(report, name) is not None]
    least = CREDIBLE * max(map(_weight, telling), default=0)
    articles = defaultdict(list)
    for report in (report for report in telling if _weight(report) >= least):
        articles[timestamp(report.published) if report.published else float("-inf"), report.key].append(report)
    tolls = []
    for (published, _), own in articles.items():
        support = _support(own, attrgetter(name), lambda report: 4000 // (4 + report.sentence_number))
        tolls.append((published, max(support, key=lambda toll: (support[toll], toll))))
    return [toll for _, toll in sorted(tolls)]


def _originals(group: Iterable[Any]) -> int:
    """How many texts there are, when documents that share an account count as one. Outlets add their own datelines."""
    copy_of: dict[int, int] = {}
    first_printed: dict[str, int] = {}

    def original(document: int) -> int:
        while copy_of.setdefault(document, document) != document:
            document = copy_of[document]
        return document

    for report in group:
        start = min(at for at in (report.source_start, report.target_start, report.trigger_start) if at is not None)
        opening, whole = (WORD.findall(text.casefold()) for text in (report.sentence[start:], report.sentence))
        for passage in (opening[:COPIED_WORDS], whole[-COPIED_WORDS:]):
            earlier = first_printed.setdefault(" ".join(passage), report.document)
            copy_of[original(report.document)] = original(earlier)
    return sum(document == parent for document, parent in copy_of.items())
