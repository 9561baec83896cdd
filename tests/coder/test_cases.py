"""Worked cases, model-labelled. These floors need no third party's data."""

from fnmatch import fnmatchcase
from itertools import permutations
from pathlib import Path

import pytest

from benchmarks.common import read_articles
from eventmill.core.cameo import CONFLICT

SENTENCES, INCIDENTS = (read_articles(Path(__file__).with_name(name)) for name in ("cases.jsonl", "incidents.jsonl"))


def fits(row, wanted):
    """`wanted` gives each field's globs. An empty glob is an empty field."""
    fields = wanted.keys() - {"optional"}
    return all(any(fnmatchcase(str(row.get(field) or ""), glob) for glob in wanted[field]) for field in fields)


@pytest.fixture(scope="module")
def sentence_reports(coder):
    return coder.reports(SENTENCES)


@pytest.fixture(scope="module")
def merged(coder):
    return coder.merged(INCIDENTS)


@pytest.mark.parametrize("case", SENTENCES, ids=lambda case: case["id"])
def test_a_sentence_gives_its_reports_and_none_that_is_forbidden(sentence_reports, case):
    reports = [report for report in sentence_reports if report["document_id"] == case["id"]]
    assert all(any(fits(report, wanted) for report in reports) for wanted in case["expect"])
    others = [report for report in reports if not any(fits(report, wanted) for wanted in case["expect"])]
    assert not [report for report in others if fits(report, {"code": case["forbid"]})]


@pytest.mark.parametrize("case", [row for row in INCIDENTS if "expect" in row], ids=lambda case: case["id"])
def test_articles_give_each_happening_once(merged, case):
    reports, events = merged
    articles = {row["id"] for row in INCIDENTS if row["case"] == case["case"]}
    ids = {report["event_id"] for report in reports if report["document_id"] in articles}
    own = [event for event in events if event["id"] in ids and event["code"].startswith(CONFLICT)]
    assert len(own) <= len(case["expect"])
    assert any(
        all(map(fits, own, order)) and all(left.get("optional") for left in order[len(own) :])
        for order in permutations(case["expect"])
    )
