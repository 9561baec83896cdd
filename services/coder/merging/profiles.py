"""What is compared of a happening, once its article has been coded."""

import zlib
from collections.abc import Iterable, Sequence

import msgspec

from ...core.actor_codes import ActorCode
from ...core.cameo import CONFLICT, family
from ...core.records import NO_COUNTRY, NUMBERS, Report
from ...core.times import timestamp
from ...lexicon.gazetteer import key_of, load_gazetteer
from ...lexicon.words import words
from ...text.analysis import LEAD, Analysis
from ...text.dates import last_day
from ..likeness import content_terms

MOST_REPORTS = 4
MOST_WORDS = 120

Terms = frozenset[int]
"""Stems, as checksums, so that a profile holds no text."""


class Profile(msgspec.Struct, frozen=True, array_like=True, gc=False):
    id: str
    key: str
    """Its document's."""
    published: float | None
    date: str | None
    day: int
    """The last day on which it can have happened, as an ordinal. 0 if neither it nor its article has a date."""
    code: str
    source: str | None
    target: str | None
    mutual: bool
    country: str | None
    region: str | None
    town: str | None
    population: float
    """Of its town, or 0 if the gazetteer lacks that."""
    point: tuple[float, float] | None
    numbers: tuple[int | None, ...]
    confidence: float
    first_sentence: int
    reports: int
    source_words: Terms
    target_words: Terms
    clause: Terms
    sentences: Terms
    story: Terms
    """Of the article's lead."""
    gist: bytes

    @property
    def block(self) -> str:
        """Only happenings of one block are compared: a family of acts, and where it happened or else who did it."""
        homes = [home for code in (self.source, self.target) if code and (home := ActorCode(code).home) != NO_COUNTRY]
        if self.code.startswith(CONFLICT):
            homes = [self.country] if self.country else homes
        elif self.mutual or self.code.startswith("04"):
            homes.sort()
        return f"{family(self.code)} {homes[0] if homes else NO_COUNTRY}"

    @property
    def position(self) -> str:
        """Its order in its block: by day, then by publication."""
        return f"{self.day:07} {self.published or 0:020.0f} {self.key} {self.first_sentence:06} {self.id}"


def profile_of(analysis: Analysis, reports: Sequence[Report], gist: bytes) -> Profile:
    """The reports share an `event_id`, and so a date and a place."""
    surest = sorted(reports, key=lambda report: -(report.confidence or 0))[:MOST_REPORTS]
    main, published = surest[0], analysis.document.date
    ways = [report for report in surest if not report.mutual or report.source == main.source]
    has_town = main.place and main.place != main.place_region and not (main.geonames_id and not main.lat)
    namesakes = load_gazetteer().lookup(main.place) if main.place and main.place_precision == "city" else ()
    return Profile(
        id=main.event_id,
        key=analysis.document.key,
        published=timestamp(published) if published else None,
        date=main.date,
        day=_last_day(main.date, analysis.published),
        code=main.code,
        source=next((report.source for report in ways if report.source), None),
        target=next((report.target for report in ways if report.target), None),
        mutual=main.mutual,
        country=main.place_country,
        region=main.place_region,
        town=key_of(main.place or "") if has_town or main.place_precision == "city" else None,
        population=max((place.weight for place in namesakes if place.geonames_id == main.geonames_id), default=0),
        point=(main.lat, main.lon) if main.lat is not None and main.lon is not None else None,
        numbers=tuple(max(getattr(report, name) or 0 for report in reports) or None for name in NUMBERS),
        confidence=main.confidence or 0,
        first_sentence=min(report.sentence_number for report in reports),
        reports=len(reports),
        source_words=_terms(f"{report.source_text or ''} {report.source_name or ''}" for report in ways),
        target_words=_terms(f"{report.target_text or ''} {report.target_name or ''}" for report in ways),
        clause=_terms(r.sentence[max(r.trigger_start - 40, 0) : r.trigger_end + 80] for r in surest),
        sentences=_terms(report.sentence for report in surest),
        story=_terms(analysis.texts[:LEAD]),
        gist=gist,
    )


def _last_day(*dates: str | None) -> int:
    return min((last_day(one).toordinal() for one in dates if one), default=0)


def _terms(texts: Iterable[str]) -> Terms:
    return frozenset(zlib.crc32(term.encode()) for term in content_terms(words(" ".join(texts))[:MOST_WORDS]))
