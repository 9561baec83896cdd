"""Scores the events of one day of AFP copy against a model-labelled list of its protests and violent incidents."""

from collections import Counter, defaultdict
from typing import Any

from eventmill.core.cameo import family
from eventmill.core.records import Document
from eventmill.core.settings import load_settings
from eventmill.formats.inputs import find_inputs
from eventmill.formats.reading import read_input
from training.corpora import FOLDER

from .coder import Coder, Row
from .common import DATA, read_articles

SAMPLE = DATA / "formats" / "gigaword_afp_20090531.sgml"
INCIDENTS = FOLDER / "labels" / "afp-incidents.jsonl"
FIRST_DAY, LAST_DAY = "2009-05-29", "2009-05-31"
KINDS = {"14": "protest", "18": "violence"}


def wire_articles() -> list[Row]:
    [given] = find_inputs([SAMPLE])
    found = (one for one in read_input(given, load_settings()) if isinstance(one, Document))
    return [{name: getattr(one, name) for name in ("id", "title", "text", "date")} for one in found]


def wire_day_figures(coder: Coder) -> dict[str, Any]:
    """A row is of the listed incident whose sentences hold most of its reports. With none, it is false."""
    incidents, told = read_articles(INCIDENTS), defaultdict(list)
    for incident in incidents:
        for article, numbers in incident["sentences"].items():
            for number in numbers:
                told[article, number, incident["kind"]].append(incident["name"])
    reports, events = coder.merged(wire_articles())
    kinds = {
        event["id"]: KINDS[family(event["code"])]
        for event in events
        if family(event["code"]) in KINDS and FIRST_DAY <= (event["date"] or "") <= LAST_DAY
    }
    votes: dict[str, Counter[str]] = {event_id: Counter() for event_id in kinds}
    for report in (report for report in reports if report["event_id"] in kinds):
        votes[report["event_id"]].update(
            told[report["document_id"], report["sentence_number"], kinds[report["event_id"]]]
        )
    rows = Counter(name for own in votes.values() for name, _ in own.most_common(1))
    return {
        "incidents": len(incidents),
        "rows": len(kinds),
        "found": round(len(rows) / len(incidents), 3),
        "rows_each": round(rows.total() / len(rows), 2),
        "false": round(1 - rows.total() / len(kinds), 3),
    }
