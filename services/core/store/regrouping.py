"""Works out which reports make which events once corrections are applied, in the order in which they were made.

A correction pins the reports that it was made on to one event. Every other report goes where the coder's own grouping
leads it: with the pinned reports of its event, if that has any. So events that were corrected apart stay apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from .correction_tables import Act


class Correction(NamedTuple):
    number: int
    action: str
    changes: Mapping[str, Any]
    seen_id: str
    parts: Mapping[int, Sequence[Sequence[int]]]
    """By side, the anchors' reports in each part, the main part first."""


@dataclass(eq=False)
class Group:
    """One event, or one that was dropped."""

    pinned: dict[int, None] = field(default_factory=dict)
    corrections: list[Correction] = field(default_factory=list)
    reports: list[Any] = field(default_factory=list)
    id: str = ""

    def has(self, action: Act) -> bool:
        return any(correction.action == action for correction in self.corrections)


def regroup(reports: Sequence[Any], corrections: Sequence[Correction]) -> list[Group]:
    """`reports` are all those of some of the coder's events, and `corrections` all that stand on them, in order."""
    added = {-correction.number: correction.seen_id for correction in corrections if correction.action == Act.ADD}
    pins = _Pins({*added, *(report.number for report in reports)})
    for correction in corrections:
        pins.apply(correction)
    by_event = defaultdict(list)
    for report in sorted(reports, key=lambda r: (r.number in pins.taken_out, r.happening != r.coded_event, *_place(r))):
        by_event[report.coded_event].append(report)
    owned = {event_id: pins.share_out(own) for event_id, own in by_event.items()}
    groups = list(dict.fromkeys(pins.group_of.values()))
    _name(groups, owned, added | {report.number: report.coded_event for report in reports})
    return groups


class _Pins:
    def __init__(self, present: set[int]) -> None:
        self._present = present
        self.group_of: dict[int, Group] = {}
        self.taken_out: set[int] = set()

    def apply(self, correction: Correction) -> None:
        """One with no report left on either of its sides is passed over."""
        sides = [self._anchored(correction, side) for side in sorted(correction.parts, reverse=True)]
        if not all(sides):
            return
        numbers = [number for side in sides for number in side]
        if correction.action == Act.TAKE_OUT:
            self.taken_out.update(numbers)
            for number in filter(self.group_of.__contains__, numbers):
                del self.group_of.pop(number).pinned[number]
        self._gather(numbers).corrections.append(correction)

    def share_out(self, reports: Sequence[Any]) -> Group:
        """Put each report of one of the coder's events in a group. Returns that of the first, which inherits its id."""
        leaders = [r for r in reports if r.number in self.group_of and r.number not in self.taken_out]
        by_happening = {report.happening: self.group_of[report.number] for report in reversed(leaders)}
        usual = min(by_happening.values(), key=_precedence, default=Group())
        groups = [self.group_of.get(r.number) or by_happening.get(r.happening, usual) for r in reports]
        for report, group in zip(reports, groups, strict=True):
            group.reports.append(report)
            self.group_of[report.number] = group
        return groups[0]

    def _anchored(self, correction: Correction, side: int) -> list[int]:
        """Only the main part is pinned, so that undoing the merge which joined the parts sets them free."""
        parts = ([number for number in part if number in self._present] for part in correction.parts[side])
        if correction.action in (Act.DROP, Act.TAKE_OUT):
            return [number for part in parts for number in part]
        return next(filter(None, parts), [])

    def _gather(self, numbers: Iterable[int]) -> Group:
        group = None
        for number in numbers:
            other = self.group_of.get(number) or Group({number: None})
            group = group or other
            if other is not group:
                group.pinned |= other.pinned
                group.corrections += other.corrections
            if other is not group or number not in self.group_of:
                self.group_of |= dict.fromkeys(other.pinned, group)
        return group or Group()


def _precedence(group: Group) -> tuple[bool, int]:
    """A new report that could belong to a dropped event or to another is not lost."""
    return group.has(Act.DROP), min(correction.number for correction in group.corrections)


def _place(report: Any) -> tuple[str, int, int, str]:
    return report.key, report.sentence_number, report.trigger_start, report.happening


def _name(groups: Sequence[Group], owned: Mapping[str, Group], event_of: Mapping[int, str]) -> None:
    """A group keeps an id that it had, that of a merge's target first. One that was split off takes its happening's."""
    taken = set(owned)
    for group in sorted(groups, key=lambda group: min(map(_place, group.reports), default=())):
        members = (*group.pinned, *(report.number for report in sorted(group.reports, key=_place)))
        names = [event_of[number] for number in members if owned.get(event_of[number], group) is group]
        group.id = names[0] if names else _new_id(min(map(_place, group.reports)), taken)
        taken.add(group.id)


def _new_id(place: tuple[str, int, int, str], taken: set[str]) -> str:
    name = place[-1]
    while name in taken:
        name = blake2b(repr((name, place)).encode(), digest_size=8).hexdigest()
    return name
