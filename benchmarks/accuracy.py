"""How well the coder does on all that was set aside: `python -m benchmarks.accuracy [--witness NAME] [MEASURE...]`."""

import argparse
import contextlib
import io
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from eventmill.annotator.corenlp.parser import Parser
from eventmill.annotator.corenlp.server import CoreNLPServer
from eventmill.annotator.extractor.install import install
from eventmill.annotator.extractor.marking import Extractor
from eventmill.annotator.gate import load_gate
from eventmill.coder.scoring import scorer
from eventmill.core.settings import load_settings
from eventmill.lexicon.load import load_lexicon
from training.corpora import is_held_out, rows_of
from training.figures import agreement, tally
from training.material import material
from training.merges import merging_figures, named_happenings
from training.parts import Part, read_drawn
from training.truth import took_place

from .coder import Coder, Row, tool
from .common import DATA, ONE_DAY, print_table, read_articles, write_articles
from .wire_day import wire_day_figures

Figures = dict[str, Any]
SPORT_URL = re.compile(r"[/.](?:sports?|football|soccer|cricket|nfl|nba|nhl|mlb|rugby|tennis|golf|boxing)[/.]")
FORCE = ("175", "18", "19")


def labelled(name: str, folder: str = "events") -> list[Row]:
    return read_articles(DATA / folder / f"{name}.jsonl")


def in_part(corpus: str, part: Part = "test") -> list[Row]:
    return [row for name, row in rows_of(corpus).items() if read_drawn()[name].part == part]


def articles(coder: Coder, step: int = 1) -> Figures:
    """The model-labelled whole articles."""
    examples = material("test")[::step]
    coded = list(zip(examples, coder.code([article for article, _ in examples]), strict=True))
    total = tally((example, reports) for example, (reports, _, _) in coded)
    merging = merging_figures(named_happenings(coded), scorer("merges"))
    return {"articles": len(examples), **total.figures(), "calibration": total.calibration(), "merging": merging}


def gate() -> Figures:
    """The share of the labelled mentions whose sentences pass, and of a day's text."""
    passing, counts = load_gate(), Counter[str]()
    for article, labels in material("test"):
        relevances = passing.relevances(article.sentences)
        for mention in (one for told in labels.happenings if took_place(told) for one in told.mentions):
            counts.update(mentions=1, passed=passing.passes(relevances[mention.sentence], article.sentences))
    return {"mentions": counts["mentions"], "passed": round(counts["passed"] / counts["mentions"], 3)}


def attacks(coder: Coder, rows: Sequence[Row]) -> Figures:
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as printed:
        paths = [write_articles(Path(folder, f"{n}.jsonl"), part) for n, part in enumerate((rows, *coder.merged(rows)))]
        tool("score_incidents")["main"](*map(str, paths))
    return dict(json.loads(printed.getvalue()))


def police(coder: Coder, rows: Sequence[Row]) -> Figures:
    """F1 over articles."""
    reports = coder.reports(rows)
    arrests = {report["document_id"] for report in reports if report["code"] == "173"}
    force = {r["document_id"] for r in reports if "COP" in (r["source"] or "") and r["code"].startswith(FORCE)}
    figures: Figures = {}
    for name, found, labels in (("arrests", arrests, {"ARREST"}), ("force", force, {"FORCE", "KILL"})):
        wanted = {row["id"] for row in rows if labels.intersection(row["labels"])}
        figures[name] = round(2 * len(found & wanted) / (len(found) + len(wanted)), 3)
        figures[f"{name}: labelled, found, both"] = len(wanted), len(found), len(found & wanted)
    return figures


def sentences(coder: Coder, rows: Sequence[Row]) -> Figures:
    return dict(tool("score_events")["score"](rows, coder.reports(rows)))


def failed_cases(coder: Coder, cases: Sequence[Row]) -> list[str]:
    holds, reports = tool("check_cases")["holds"], coder.reports(cases)
    return [case["id"] for case in cases if not holds(case, [r for r in reports if r["document_id"] == case["id"]])]


def failed_incidents(coder: Coder, rows: Sequence[Row]) -> list[int]:
    check, (reports, events) = tool("check_events"), coder.merged(rows)
    case_of = {row["id"]: row["case"] for row in rows}
    told = {(case_of[report["document_id"]], report["event_id"]) for report in reports}
    conflicts = [event for event in events if event["code"].startswith(check["ROOTS"])]
    return [
        row["case"]
        for row in rows
        if "expect" in row
        and not check["holds"](row["expect"], [e for e in conflicts if (row["case"], e["id"]) in told])
    ]


def sport(coder: Coder, step: int = 1) -> float:
    """The share of a day's sport articles that get a code from 18 to 20."""
    rows = [row for row in read_articles(ONE_DAY) if SPORT_URL.search(row["url"])][::step]
    return round(
        len({report["document_id"] for report in coder.reports(rows) if report["code"] >= "18"}) / len(rows), 4
    )


MEASURES: dict[str, Callable[[Coder], object]] = {
    "articles": articles,
    "agreement": lambda _: agreement(),
    "gate": lambda _: gate(),
    "attacks": lambda coder: attacks(coder, in_part("attacks")),
    "police": lambda coder: police(coder, in_part("police")),
    "wire-day": wire_day_figures,
    "news-sentences": lambda coder: sentences(coder, list(filter(is_held_out, labelled("news-sentences")))),
    "actor-codes": lambda coder: sentences(coder, labelled("actor-codes")),
    "codebook": lambda coder: sentences(coder, labelled("codebook")),
    "no-event": lambda coder: sentences(coder, labelled("no-event")),
    "cases": lambda coder: failed_cases(coder, labelled("cases")),
    "incident-cases": lambda coder: failed_incidents(coder, labelled("cases", "incidents")),
    "sport": sport,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"Any of {', '.join(MEASURES)}.")
    parser.add_argument("--witness", choices=("both", "extractor", "dictionaries", "petrarch"), default="both")
    options, settings = parser.parse_args(), load_settings()
    lexicon = load_lexicon(str(DATA / "petrarch"), builtin=False) if options.witness == "petrarch" else load_lexicon()
    mark = Extractor(install()).mark if options.witness in ("both", "extractor") else None
    with CoreNLPServer(settings, threads=1) as server:
        parse = _no_trees if options.witness == "extractor" else Parser(server.url, settings).parse
        coder = Coder(lexicon, mark, parse)
        print_table(("Measure", "Result"), ((name, MEASURES[name](coder)) for name in options.measures or MEASURES))


def _no_trees(texts: list[str]) -> list[str]:
    return [""] * len(texts)


if __name__ == "__main__":
    main()
