"""Scores and filters in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from .estimate import Estimate, Scores
from .sheet import EVENT_STRATA


def figure_lines(scores: Scores) -> Iterator[str]:
    """The figures of each kind of item that the sheet has, and then how far the judges agree."""
    if any(name not in EVENT_STRATA for name in scores.strata):
        yield from (f"{name.title():<11}{_figure(getattr(scores, name))}" for name in ("precision", "recall", "f1"))
    if any(name in EVENT_STRATA for name in scores.strata):
        yield f"Precision of events  {_figure(scores.event_precision)}"
    for kind, aspects in scores.aspects.items():
        yield from ("", f"Share of yes among {kind}")
        yield from (f"  {name:<14}{_figure(estimate)}" for name, estimate in aspects.items())
    if scores.judges > 1:
        yield from ("", f"{f'Agreement of {scores.judges} judges':<24}{'Items':>6}{'Agree':>7}  Krippendorff's alpha")
        for name, found in scores.agreement.items():
            alpha = "undefined: all answers are alike" if found.alpha is None else f"{found.alpha:.3f}"
            yield f"  {name:<22}{found.items:>6}{found.agreement:>7.3f}  {alpha}"
        yield from ["  unknown: no item has the answers of two"] * (not scores.agreement)


def stratum_lines(scores: Scores) -> Iterator[str]:
    width = max(map(len, scores.strata)) + 2
    yield f"{'Stratum':<{width}}{'In all':>12}{'Judged':>8}{'Yes':>6}  Share of yes"
    for name, tally in scores.strata.items():
        yield f"{name:<{width}}{tally.size:>12,}{tally.judged:>8}{tally.yes:>6g}  {_figure(scores.rates[name])}"


def filters_in_words(given: Mapping[str, Any]) -> str:
    listed = ((name, value if isinstance(value, list | tuple) else [value]) for name, value in given.items())
    return "; ".join(f"{name} {' or '.join(map(str, values))}" for name, values in listed)


def _figure(estimate: Estimate | None) -> str:
    if estimate is None:
        return "unknown: it needs more answers"
    return f"{estimate.value:.3f}  (95% interval {estimate.low:.3f} to {estimate.high:.3f})"
