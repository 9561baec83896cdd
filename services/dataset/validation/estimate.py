"""Precision and recall from a stratified sample, each stratum weighted by its size in the database."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import numpy as np

from .agreement import Agreement, agreement_of
from .sheet import ASPECTS, EVENT_STRATA, QUESTIONS, REPORT_STRATA, SENTENCE_STRATA, STRATA, Judged, Tally

DRAWS = 40_000
CONFIDENCE = 0.95


class Estimate(msgspec.Struct, frozen=True):
    value: float
    low: float
    high: float


class Scores(msgspec.Struct, kw_only=True):
    """A figure is None until every stratum that it needs has an answer."""

    precision: Estimate | None
    """Of reports, like `recall` and `f1`."""
    recall: Estimate | None
    f1: Estimate | None
    event_precision: Estimate | None
    strata: Mapping[str, Tally]
    rates: dict[str, Estimate | None]
    """The share of `yes` in each stratum."""
    aspects: dict[str, dict[str, Estimate | None]] = {}
    """For `reports` and for `events`, the share of `yes` to each of the other questions that has answers."""
    judges: int = 1
    agreement: dict[str, Agreement] = {}
    """By question. Sentences are asked another than reports and events are, and stand apart as `missed`."""
    confidence: float = CONFIDENCE


def score_sheets(judged: Judged) -> Scores:
    asked = {question: judged.tallies(question) for question in ASPECTS}
    aspects = {
        kind: {name: _share(own, strata) for name, own in asked.items() if _is_answered(own, strata)}
        for kind, strata in (("reports", REPORT_STRATA), ("events", EVENT_STRATA))
    }
    answers = defaultdict(list)
    for (item, question), given in judged.answers.items():
        answers["missed" if judged.strata[item] in SENTENCE_STRATA and question == "answer" else question].append(given)
    return msgspec.structs.replace(
        score(judged.tallies()),
        aspects={kind: own for kind, own in aspects.items() if own},
        judges=judged.judges,
        agreement={name: found for name in (*QUESTIONS, "missed") if (found := agreement_of(answers[name]))},
    )


def score(tallies: Mapping[str, Tally]) -> Scores:
    """Recall is right reports over right reports and missed sentences, so its interval needs both samples."""
    random = np.random.default_rng(0)
    strata = {name: tallies[name] for name in STRATA if name in tallies}
    totals = {name: _totals(tally, random) for name, tally in strata.items()}
    right = _added([totals[name] for name in REPORT_STRATA if name in totals])
    missed = _added([totals[name] for name in SENTENCE_STRATA if name in totals])
    reports = sum(strata[name].size for name in REPORT_STRATA if name in strata)
    return Scores(
        precision=_ratio(right, reports),
        recall=_ratio(right, right + missed),
        f1=_ratio(2 * right, reports + right + missed),
        event_precision=_share(tallies, EVENT_STRATA),
        strata=strata,
        rates={name: _ratio(totals[name], tally.size) for name, tally in strata.items()},
    )


def _is_answered(tallies: Mapping[str, Tally], strata: Sequence[str]) -> bool:
    return any(tallies[name].judged for name in strata if name in tallies)


def _share(tallies: Mapping[str, Tally], strata: Sequence[str]) -> Estimate | None:
    random, own = np.random.default_rng(0), [tallies[name] for name in strata if name in tallies]
    return _ratio(_added([_totals(tally, random) for tally in own]), sum(tally.size for tally in own))


def _totals(tally: Tally, random: np.random.Generator) -> Any:
    """How many of the stratum would get a `yes`: first the plain estimate, then draws from Jeffreys' posterior.

    Only the unjudged part is drawn, so a stratum that was judged whole adds no uncertainty.
    """
    if not tally.judged:
        return np.full(DRAWS + 1, np.nan)
    rates = random.beta(tally.yes + 0.5, tally.judged - tally.yes + 0.5, DRAWS)
    drawn = tally.yes + random.binomial(tally.size - tally.judged, rates)
    return np.concatenate([[tally.size * tally.yes / tally.judged], drawn])


def _added(totals: list[Any]) -> Any:
    return sum(totals) if totals else np.full(DRAWS + 1, np.nan)


def _ratio(part: Any, whole: Any) -> Estimate | None:
    with np.errstate(invalid="ignore"):
        ratios = part / whole
    if np.isnan(value := ratios[0]):
        return None
    low, high = np.nanquantile(ratios[1:], [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Estimate(*(round(float(figure), 4) for figure in (value, min(low, value), max(high, value))))
