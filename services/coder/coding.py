"""The coder: from an article, its marks and its trees to reports."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.actor_codes import ActorCode
from ..core.marks import Annotated, Passed, Span
from ..core.records import NO_COUNTRY, UNPARSED, Report
from ..lexicon.load import Lexicon
from ..text.analysis import Analysis
from .accounts import Account, find_accounts
from .candidates import Candidate, candidates_of, features_of
from .circumstances.dates import date_choices
from .circumstances.places import Places
from .happenings import Happening
from .judge import judge
from .linking import find_happenings
from .merging.profiles import Profile, profile_of
from .participants import Participants
from .patterns.proposals import Findings, match_patterns
from .reporting import report_groups
from .scoring import Scorer, scorer

BORNE_OUT = 0.35
"""The least chance at which an actor is given a country."""


class Coded(NamedTuple):
    reports: list[Report]
    profiles: list[Profile]
    """One for each `event_id` among the reports."""
    reasons: dict[int, list[str]]
    """Why candidates of a sentence were dropped, or why it had none though the gate passed it."""


def code_article(annotated: Annotated, lexicon: Lexicon) -> Coded:
    analysis = Analysis(annotated.article, lexicon)
    accounts, vetoes = gather_accounts(analysis, annotated)
    happenings = find_happenings(analysis, accounts, scorer("links"))
    participants = Participants(analysis, accounts)
    choose_kinds(participants, happenings, scorer("kinds"))
    choose_dates(analysis, happenings, scorer("dates"))
    choose_places(analysis, happenings, scorer("places"))
    choose_countries(participants, happenings, scorer("countries"))
    candidates = candidates_of(happenings)
    features = features_of(analysis, candidates, annotated.passed)
    judge(analysis, candidates, scorer("happened").chances(features), scorer("right").chances(features), vetoes)
    groups = report_groups(analysis, [candidate for candidate in candidates if not candidate.reason])
    reports = sorted((r for _, group in groups for r in group), key=lambda r: (r.sentence_number, r.trigger_start))
    profiles = [profile_of(analysis, group, happening.gist) for happening, group in groups]
    return Coded(reports, profiles, _reasons(analysis, annotated, candidates, vetoes))


def gather_accounts(analysis: Analysis, annotated: Annotated) -> tuple[list[Account], dict[int, dict[Span, str]]]:
    """What both witnesses propose, and the words that the user's lines rule out. Only wanted trees are read."""
    accounts, vetoes = [], {}
    for number, sentence in sorted(annotated.passed.items()):
        tree = annotated.trees.get(number, "") if sentence.wants_tree else ""
        if not (tree or sentence.marks) or analysis.discarded(number):
            continue
        is_parsed = tree and not tree.startswith(UNPARSED)
        proposals, vetoes[number] = match_patterns(analysis, number, tree) if is_parsed else Findings([], {})
        accounts += find_accounts(analysis, number, sentence.marks or [], proposals)
    return accounts, vetoes


def choose_kinds(participants: Participants, happenings: Sequence[Happening], kinds: Scorer) -> None:
    for one, kind, chance in kinds.best(participants.kind_choices(happenings)):
        one.code, one.kind_chance = one.with_kind(kind), chance


def choose_dates(analysis: Analysis, happenings: Sequence[Happening], dates: Scorer) -> None:
    for happening, day, chance in dates.best(date_choices(analysis, happenings)):
        happening.date, happening.date_chance = day, chance


def choose_places(analysis: Analysis, happenings: Sequence[Happening], places: Scorer) -> None:
    named = Places(analysis, happenings)
    for happening, place, chance in places.best(named.choices()):
        happening.place, happening.place_chance = named.sharpened(happening, place), chance


def choose_countries(participants: Participants, happenings: Sequence[Happening], countries: Scorer) -> None:
    for one, country, chance in countries.best(participants.country_choices(happenings)):
        code, home = one.code or ActorCode(NO_COUNTRY), country if chance >= BORNE_OUT else NO_COUNTRY
        one.code, one.country_chance = code.in_country(home) if home != NO_COUNTRY or code.role else None, chance


def _reasons(
    analysis: Analysis, annotated: Annotated, candidates: Sequence[Candidate], vetoes: Mapping[int, Mapping[Span, str]]
) -> dict[int, list[str]]:
    reasons: dict[int, list[str]] = {number: [] for number in annotated.passed}
    for candidate in candidates:
        reasons[candidate.account.number] += [candidate.reason] if candidate.reason else []
    for number in reasons.keys() - {candidate.account.number for candidate in candidates}:
        if found := analysis.discarded(number):
            reasons[number] = [f"It is discarded because of {found}."]
        elif lines := vetoes.get(number):
            reasons[number] = [f"It is no event by {line}." for line in lines.values()]
        else:
            reasons[number] = [_no_candidate(annotated.passed[number], annotated.trees.get(number, ""))]
    return reasons


def _no_candidate(sentence: Passed, tree: str) -> str:
    if not sentence.wants_tree:
        matched = "No verb or event noun in it is in the dictionaries." if sentence.marks is None else ""
    elif tree.startswith(UNPARSED):
        matched = "It is too long or too tangled to parse."
    else:
        matched = "No dictionary line fits it as a statement of fact."
    return f"{'' if sentence.marks is None else 'The extractor finds no political act in it.'} {matched}".strip()
