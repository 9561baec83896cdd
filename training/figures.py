"""Scores reports against the labels of whole articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from eventmill.core.cameo import CONFLICT, family
from eventmill.core.records import Report

from .labels import Actor
from .material import Example, labelled_articles
from .truth import Truth, labelled_reports, took_place

ROWS = {"news": ("",), "conflict": CONFLICT}
"""Rows are counted for all codes, and again for protest, coercion and violence."""
ROW_FIGURES = (("precision", "rows"), ("recall", "happenings"))


class Tally(NamedTuple):
    counts: Counter[str]
    judged: list[tuple[float, bool]]
    """Each report's confidence, and whether it is right."""

    def share(self, part: str, whole: str) -> float:
        return round(self.counts[part] / max(self.counts[whole], 1), 3)

    def figures(self) -> dict[str, float]:
        """`precision` and `recall` need a whole report right. Those of `acts` need its sentence and family."""
        return {
            "reports": self.counts["reports"],
            "precision": self.share("right", "reports"),
            "recall": self.share("found", "labelled"),
            "acts precision": self.share("real", "reports"),
            "acts recall": self.share("acts found", "acts"),
            "happenings recall": self.share("happenings found", "happenings"),
            **{
                f"{kind} {name}": self.share(f"{kind} right", f"{kind} {whole}")
                for kind in ROWS
                for name, whole in ROW_FIGURES
            },
        }

    def calibration(self) -> list[tuple[int, float, float]]:
        """For each fifth of the range of confidence: its reports, their mean, and the share that are right."""
        fifths = [[pair for pair in self.judged if min(int(pair[0] * 5), 4) == fifth] for fifth in range(5)]
        return [
            (len(own), round(fmean(said for said, _ in own), 3), round(fmean(right for _, right in own), 3))
            for own in fifths
            if own
        ]


def tally(coded: Iterable[tuple[Example, Sequence[Report]]]) -> Tally:
    total = Tally(Counter(), [])
    for example, reports in coded:
        truth, found = Truth(example), set()
        told = [(h, mention) for h in example.labels.happenings if took_place(h) for mention in h.mentions]
        acts = {(mention.sentence, family(mention.code)) for _, mention in told}
        reported = {(report.sentence_number, family(report.code)) for report in reports}
        for report in without_mirrors(reports):
            right = truth.right_pairs(report.sentence_number, report.code, report.source, report.target, report.date)
            found.update(right)
            total.judged.append((report.confidence or 0, bool(right)))
            total.counts.update(
                reports=1, right=bool(right), real=(report.sentence_number, family(report.code)) in acts
            )
        total.counts.update(
            {
                "found": len(found),
                "labelled": len({report for pair in told for report in labelled_reports(*pair)}),
                "acts": len(acts),
                "acts found": len(acts & reported),
                "happenings": len({happening.name for happening, _ in told}),
                "happenings found": len({h.name for h, one in told if (one.sentence, family(one.code)) in reported}),
            }
        )
        total.counts.update(_rows(example, reports))
    return total


def _rows(example: Example, reports: Sequence[Report]) -> Counter[str]:
    """Of an article's events dated in its last week, one is right for each new happening, if it has the right day."""
    truth, events, counts = Truth(example), defaultdict(list), Counter[str]()
    for report in (report for report in reports if truth.is_recent(report.date)):
        events[report.event_id].append(report)
    new = {happening.name: happening for happening in example.labels.happenings if happening.status == "new"}
    for kind, codes in ROWS.items():
        rows = [(truth.name_of(own), own[0].date) for own in events.values() if own[0].code.startswith(codes)]
        counts[f"{kind} rows"] = len(rows)
        counts[f"{kind} right"] = len({name for name, day in rows if name in new and truth.is_dated(new[name], day)})
        counts[f"{kind} happenings"] = sum(any(m.code.startswith(codes) for m in h.mentions) for h in new.values())
    return counts


def agreement() -> dict[str, float]:
    """The second labelling of some articles, scored against the first as if it were the coder's."""
    first = {example.labels.article: example for example in labelled_articles("first")}
    second = labelled_articles("second")
    return {"articles": len(second), **tally((first[one.labels.article], _as_reports(one)) for one in second).figures()}


def _as_reports(example: Example) -> list[Report]:
    published = Truth(example).published
    nobody: Sequence[Actor | None] = [None]
    return [
        Report(
            **dict.fromkeys(("sentence", "trigger_text", "rule"), ""),  # type: ignore[arg-type]
            **dict.fromkeys(("source_text", "source_end", "target_text", "target_end")),  # type: ignore[arg-type]
            event_id=happening.name,
            sentence_number=mention.sentence,
            code=mention.code,
            date={"~": published, "?": None}.get(happening.date, happening.date),
            source=source.code if source else None,
            source_start=source.span[0] if source else None,
            target=target.code if target else None,
            target_start=target.span[0] if target else None,
            trigger_start=mention.triggers[0][0],
            trigger_end=mention.triggers[0][1],
        )
        for happening in filter(took_place, example.labels.happenings)
        for mention in happening.mentions
        for source, target in product(mention.sources or nobody, mention.targets or nobody)
    ]


def without_mirrors(reports: Sequence[Report]) -> list[Report]:
    """A two-sided act counts once."""
    once = {(r.sentence_number, r.trigger_start, frozenset((r.source_start, r.target_start))): r for r in reports[::-1]}
    return list(once.values())[::-1]
