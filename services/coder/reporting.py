"""Writes the candidates that the judge kept as reports, with their evidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

from ..core.marks import Span
from ..core.records import NUMBERS, Report
from ..lexicon.gazetteer import Place, load_gazetteer
from ..text.analysis import Analysis
from ..text.dates import precision_of
from .accounts import Account, Participant
from .candidates import Candidate
from .circumstances.told import told_number
from .happenings import Happening

EXTRACTOR = "extractor"
AT_HOME = frozenset({"COP", "JUD", "LEG", "OPP", "PTY", "LAB", "EDU"})
"""Those who act in their own country."""
PLACE_FIELDS = {
    "place": "name",
    "place_region": "region",
    "place_country": "country",
    "place_precision": "precision",
    "geonames_id": "geonames_id",
    "lat": "lat",
    "lon": "lon",
}


def report_groups(analysis: Analysis, kept: Sequence[Candidate]) -> list[tuple[Happening, list[Report]]]:
    """The reports of each of the article's events, which share an `event_id` that no other article gives."""
    listing = {c.happening for c in kept if len(c.account.sources) > 1 or len(c.account.targets) > 1}
    groups: dict[tuple[Happening, frozenset[str]], list[Candidate]] = defaultdict(list)
    for candidate in kept:
        by_pair = candidate.happening in listing and not candidate.happening.is_conflict
        groups[candidate.happening, _homes(candidate) if by_pair else frozenset()].append(candidate)
    return [
        (happening, [r for one in group for r in _reports(analysis, one, _event_id(analysis, group[0], homes))])
        for (happening, homes), group in groups.items()
    ]


def _homes(candidate: Candidate) -> frozenset[str]:
    """Words and deals between several countries are an event for each pair. An attack is one, whoever took part."""
    return frozenset(one.code.home for one in (candidate.source, candidate.target) if one and one.code)


def _event_id(analysis: Analysis, first: Candidate, homes: frozenset[str]) -> str:
    account = first.account
    spans = [one.span for one in account.participants]
    name = analysis.document.key, account.number, account.trigger, account.code, spans, sorted(homes)
    return blake2b(repr(name).encode(), digest_size=8).hexdigest()


def _reports(analysis: Analysis, candidate: Candidate, event_id: str) -> Iterator[Report]:
    """A two-sided act also has a mirror image, which has no numbers, so that none is counted twice."""
    account, happening = candidate.account, candidate.happening
    sentence, place = analysis.texts[account.number], happening.place or _home_ground(candidate)
    source, target = candidate.source, candidate.target
    shared: dict[str, Any] = {
        "event_id": event_id,
        "sentence_number": account.number,
        "sentence": sentence,
        **_words("trigger", account.trigger, sentence),
        "rule": account.proposal.rule.origin if account.by_dictionary and account.proposal else EXTRACTOR,
        "confidence": round(candidate.confidence, 3),
        "date": happening.date,
        "date_precision": precision_of(happening.date),
        **{field: place and getattr(place, own) for field, own in PLACE_FIELDS.items()},
        "mutual": account.mirror == account.code and bool(source and target),
        "crime": happening.is_crime,
        "issues": analysis.issues(account.number),
    }
    numbers: dict[str, Any] = {name: _number(analysis, candidate, name) for name in NUMBERS}
    forwards = _actor("source", source, sentence) | _actor("target", target, sentence)
    yield Report(code=_code(account), **forwards, **shared, **numbers)
    if account.mirror and source and target and (account.is_users or _is_party(target, source)):
        backwards = _actor("source", target, sentence) | _actor("target", source, sentence)
        yield Report(code=account.mirror, **backwards, **shared)


def _code(account: Account) -> str:
    """The user's own, where their line gave it and nothing around the verb, such as a threat, has changed it."""
    rule = account.proposal.rule if account.proposal and account.is_users else None
    return rule.own_code if rule and rule.own_code and rule.code == account.code else account.code


def _number(analysis: Analysis, candidate: Candidate, name: str) -> int | None:
    """From any account of the happening in the same sentence, since only one of them gives a report."""
    own = candidate.account
    beside = candidate.happening.by_sentence[own.number]
    return next(filter(None, (told_number(analysis, account, name) for account in (own, *beside))), None)


def _is_party(one: Participant, other: Participant) -> bool:
    """A country does not host, meet or fight its own president."""
    return bool(one.code and other.code and one.code != other.code.home)


def _home_ground(candidate: Candidate) -> Place | None:
    """Where no place is told, at most a country is assumed: that of both sides, or of one who acts at home."""
    source, target = (one.code if one else None for one in (candidate.source, candidate.target))
    if source and (source.role in AT_HOME or (target and target.home == source.home)):
        return load_gazetteer().country(source.country)
    return None


def _actor(side: str, one: Participant | None, sentence: str) -> dict[str, Any]:
    name = one.reading.name if one and one.reading else None
    code = str(one.code) if one and one.code else None
    return {side: code, f"{side}_name": name, **_words(side, one.span if one else None, sentence)}


def _words(part: str, span: Span | None, sentence: str) -> dict[str, Any]:
    start, end = span or (None, None)
    return {f"{part}_text": sentence[start:end] if span else None, f"{part}_start": start, f"{part}_end": end}
