"""Says whether what the coder finds agrees with the labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from eventmill.coder import happenings as found
from eventmill.coder.accounts import Account, Participant
from eventmill.coder.scoring import Features
from eventmill.core.actor_codes import ActorCode
from eventmill.core.cameo import VISITS, family
from eventmill.core.marks import overlap
from eventmill.core.records import NO_COUNTRY, Report
from eventmill.lexicon.gazetteer import Place, key_of, load_gazetteer
from eventmill.text.dates import DAY

from .labels import Actor, Happening, Mention
from .material import Example

UNTOLD_DAYS = 2
"""A new happening whose day is not told may be dated this many days before publication."""
RECENT_DAYS = 7

Told = tuple[Happening, Mention]
Row = tuple[Features, bool]
"""An option for a scorer to learn from, and whether it is right."""


class Truth:
    """The labels of one article."""

    def __init__(self, example: Example) -> None:
        self.published = (example.article.document.date or "")[:DAY]
        self.by_sentence: dict[int, list[Told]] = defaultdict(list)
        for happening in example.labels.happenings:
            for mention in happening.mentions:
                self.by_sentence[mention.sentence].append((happening, mention))

    def told(self, account: Account) -> Told | None:
        """The mention of the same family of acts, at the same words or else with one of the same actors."""
        words = [account.trigger, *(mark.trigger for mark in account.marks)]
        words += [account.proposal.governor] if account.proposal else []

        def closeness(told: Told) -> tuple[bool, bool]:
            actors = (*told[1].sources, *told[1].targets)
            same_actor = any(overlap(one.span, actor.span) for one in account.participants for actor in actors)
            return any(overlap(one, other) for one in words for other in told[1].triggers), same_actor

        alike = (told for told in self.by_sentence[account.number] if family(told[1].code) == family(account.code))
        return max((told for told in alike if any(closeness(told))), key=closeness, default=None)

    def happening(self, happening: found.Happening) -> Happening | None:
        """The one that most of its accounts tell of, if that took place."""
        tellings = [told[0] for account in happening.accounts if (told := self.told(account))]
        names = Counter(told.name for told in tellings if took_place(told))
        return next((told for told in tellings for name, _ in names.most_common(1) if told.name == name), None)

    def name_of(self, reports: Iterable[Report]) -> str | None:
        """That of the happening that most of the reports tell of."""
        names = Counter(
            happening.name
            for report in reports
            for happening, mention in self.by_sentence[report.sentence_number]
            if family(mention.code) == family(report.code)
            and any(overlap(span, (report.trigger_start, report.trigger_end)) for span in mention.triggers)
        )
        return next((name for name, _ in names.most_common(1)), None)

    def actor(self, number: int, one: Participant) -> ActorCode | None:
        actors = (actor for _, mention in self.by_sentence[number] for actor in (*mention.sources, *mention.targets))
        return next((ActorCode(actor.code) for actor in actors if overlap(actor.span, one.span)), None)

    def is_dated(self, happening: Happening, day: str | None) -> bool:
        """News that is dated only to its month or not at all may take any recent day that fits."""
        if (day or "?") == happening.date:
            return True
        if not day or happening.status != "new":
            return False
        if happening.date in ("~", "?"):
            return self.is_recent(day, UNTOLD_DAYS)
        return day.startswith(happening.date) and self.is_recent(day)

    def is_recent(self, day: str | None, days: int = RECENT_DAYS) -> bool:
        if not day or len(day) != DAY:
            return False
        return 0 <= (date.fromisoformat(self.published) - date.fromisoformat(day)).days <= days

    def right_pairs(
        self, number: int, code: str, source: str | None, target: str | None, day: str | None
    ) -> list[tuple[object, ...]]:
        """The labelled reports that this one is: the same root code, actors' countries and roles, and date."""
        return [
            report
            for happening, mention in self.by_sentence[number]
            if took_place(happening) and mention.code[:2] == code[:2] and self.is_dated(happening, day)
            for report, ways in labelled_reports(happening, mention).items()
            if (plain_code(source), plain_code(target)) in ways
        ]


def took_place(happening: Happening) -> bool:
    return happening.status in ("new", "old")


def plain_code(code: str | None) -> str | None:
    """A country and one role."""
    return None if code in (None, NO_COUNTRY) else str(code)[:6]


def labelled_reports(happening: Happening, mention: Mention) -> dict[tuple[object, ...], set[tuple[str | None, ...]]]:
    """Each pair of actors, with the ways round in which a report may have it."""

    def codes(actors: Sequence[Actor]) -> set[str | None]:
        return {plain_code(actor.code) for actor in actors} or {None}

    two_sided = mention.mutual or mention.code in VISITS
    return {
        (mention.sentence, happening.name, source, target): {(source, target), *([(target, source)] * two_sided)}
        for source in codes(mention.sources)
        for target in codes(mention.targets)
    }


def right_places(happening: Happening, options: Iterable[Place | None]) -> list[Place | None]:
    """The labelled place or, where that is no option, the nearest thing to it."""
    in_country = [place for place in options if place and place.country == happening.country]
    if not happening.country:
        return [None]
    meant = [place for place in load_gazetteer().lookup(happening.place or "") if place.country == happening.country]
    names = {key_of(happening.place or ""), *(key_of(place.name) for place in meant[:1])}
    exact = [place for place in in_country if key_of(place.name) in names]
    around = [place for place in in_country if place.precision == "region" and (not meant or place.holds(meant[0]))]
    whole = [place for place in in_country if place.is_country]
    return [*(exact or (around if happening.place else []) or whole)]
