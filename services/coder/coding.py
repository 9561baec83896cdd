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
from .circumstances.dates import date_options
from .circumstances.places import Places
from .happenings import Happening, find_happenings, link_options
from .judge import judge
from .merging.profiles import Profile, profile_of
from .participants import Participants, with_kind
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
    participants = Participants(analysis, accounts)
    choose_kinds(participants, scorer("kinds"))
    happenings = find_happenings(link_options(analysis, accounts), scorer("links"))
    choose_dates(analysis, happenings, scorer("dates"))
    choose_places(analysis, happenings, scorer("places"))
    choose_countries(participants, happenings, scorer("countries"))
    candidates = candidates_of(happenings)
    features = features_of(analysis, candidates, annotated.passed)
    judge(analysis, candidates, scorer("happened").chances(features), scorer("right").chances(features), vetoes)
    groups = report_groups(analysis, [candidate for candidate in candidates if not candidate.reason])
    reports = sorted((r for group in groups for r in group), key=lambda r: (r.sentence_number, r.trigger_start))
    profiles = [profile_of(analysis, group) for group in groups]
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


def choose_kinds(participants: Participants, kinds: Scorer) -> None:
    """A user's own entry always stands."""
    for one in participants:
        if one.reading and not one.reading.builtin:
            one.code = ActorCode(one.reading.code)
        elif options := participants.kind_options(one):
            kind, one.kind_chance = kinds.best(options)
            one.code = with_kind(one, kind)


def choose_dates(analysis: Analysis, happenings: Sequence[Happening], dates: Scorer) -> None:
    for happening, options in date_options(analysis, happenings).items():
        happening.date, happening.date_chance = dates.best(options)


def choose_places(analysis: Analysis, happenings: Sequence[Happening], places: Scorer) -> None:
    named = Places(analysis, happenings)
    for happening in happenings:
        place, happening.place_chance = places.best(named.options(happening))
        happening.place = named.sharpened(happening, place)


def choose_countries(participants: Participants, happenings: Sequence[Happening], countries: Scorer) -> None:
    for happening in happenings:
        for one in (one for account in happening.accounts for one in account.participants):
            if one.code and one.needs_country:
                country, one.country_chance = countries.best(participants.country_options(one, happening))
                country = country if one.country_chance >= BORNE_OUT else NO_COUNTRY
                one.code = one.code.in_country(country) if country != NO_COUNTRY or one.code.role else None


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
