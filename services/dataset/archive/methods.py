"""A methods paragraph with this dataset's own figures, for its authors to adapt."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import func, select

from ...core.store.correction_tables import Standing, corrections
from ...core.store.database import Store
from ...core.store.schema import documents
from ..validation.estimate import Estimate, Scores
from ..validation.wording import figure_lines, filters_in_words
from .tables import DOCUMENTS, Scope

SYSTEMS = {"gw": "Gleditsch-Ward", "cow": "Correlates of War"}
DONE = {
    "keep": "events confirmed",
    "edit": "edits",
    "drop": "events dropped",
    "merge": "merges",
    "add": "events added",
    "take_out": "reports taken out of an event",
}


def methods(store: Store, manifest: Mapping[str, Any], scope: Scope, scores: Scores | None) -> str:
    rows = manifest["archive"]["rows"]
    sentences = [
        _corpus(store, rows[DOCUMENTS]),
        _coding(manifest),
        _review(store),
        *_selection(scope, rows),
        *(_validation(scores) if scores else ["[Say how the data were validated: see `eventmill validate`.]"]),
    ]
    figures = "\n```\n" + "\n".join(figure_lines(scores)) + "\n```\n" if scores else ""
    return f"# Methods\n\nA draft to adapt. Fill in what is in square brackets.\n\n{' '.join(sentences)}\n{figures}"


def _corpus(store: Store, count: int) -> str:
    query = select(func.min(documents.c.date), func.max(documents.c.date))
    with store.read() as connection:
        first, last = connection.execute(query).one()
    period = f", published from {first[:10]} to {last[:10]}" if first else ""
    return f"The corpus is {count:,} news articles{period} [name the source, and how they were chosen]."


def _coding(manifest: Mapping[str, Any]) -> str:
    used = manifest["dictionaries"]
    means = [
        *["its trained extractor"] * used.get("extractor", False),
        *["its built-in dictionaries"] * used["builtin"],
        *["our own dictionaries, which are in this archive"] * ("own" in used),
    ]
    return (
        f"We coded them into CAMEO events with eventmill {manifest['eventmill']}, using {' and '.join(means)}, "
        f"on parses by Stanford CoreNLP {manifest['models']['corenlp']}. Places are from GeoNames. "
        "Reports of one happening were merged into one event."
    )


def _review(store: Store) -> str:
    query = select(corrections.c.action, func.count()).where(corrections.c.state == Standing.APPLIED)
    with store.read() as connection:
        made = dict(connection.execute(query.group_by(corrections.c.action)).all())
    if not made:
        return "No event was corrected."
    counts = ", ".join(f"{words}: {made[action]:,}" for action, words in DONE.items() if action in made)
    return f"The events were then reviewed by [whom] ({counts}). The archive also has them uncorrected."


def _selection(scope: Scope, rows: Mapping[str, int]) -> Iterator[str]:
    passing = f" that pass these filters: {filters_in_words(scope.filters)}" if scope.filters else ""
    yield f"The dataset holds all the events{passing}."
    yield f"They number {rows['events.csv']:,}, from {rows['reports.csv']:,} reports."
    unit = "" if scope.by == "all" else f"{scope.by.replace('_', ' ')} and "
    yield f"The panel adds them up by {unit}{scope.period}."
    if scope.country_codes:
        yield f"Countries have their {SYSTEMS[scope.country_codes]} numbers as of each row's date."


def _validation(scores: Scores) -> Iterator[str]:
    judged = sum(tally.judged for tally in scores.strata.values())
    judges = "one judge" if scores.judges == 1 else f"{scores.judges} judges"
    yield f"A stratified random sample of {judged:,} items was checked by {judges} [say who, and by what rules]."
    named = {"precision of events": scores.event_precision, "precision of reports": scores.precision}
    for name, estimate in (named | {"recall": scores.recall}).items():
        if estimate:
            yield f"The {name} was {_interval(estimate)}."
    if (agreed := scores.agreement.get("answer")) and agreed.alpha is not None:
        yield f"The judges' agreement was {agreed.agreement:.2f} (Krippendorff's alpha {agreed.alpha:.2f})."


def _interval(estimate: Estimate) -> str:
    return f"{estimate.value:.2f} (95% interval {estimate.low:.2f} to {estimate.high:.2f})"
