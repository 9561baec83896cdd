import csv
import json
import random
from collections import Counter
from io import StringIO

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from eventmill.cli.main import eventmill
from eventmill.core.errors import InputError
from eventmill.core.store.database import Store
from eventmill.dataset.validation.agreement import agreement_of
from eventmill.dataset.validation.estimate import score
from eventmill.dataset.validation.sample import draw_sheet
from eventmill.dataset.validation.sheet import Tally, read_sheets
from eventmill.formats.writers.export import write
from eventmill.formats.writers.table import Table
from eventmill.query.filters import make_filters
from tests.dataset.news import correct, tell
from tests.reports import add_document, make_report

SHEET = "item,answer,stratum\n1,yes,verbal conflict (9 in all)\n2,No,verbal conflict (9 in all)\n"


@pytest.fixture
def corpus(db):
    with Store(db, create=True) as store:
        for n in range(30):
            report = make_report(code="190" if n < 3 else "010", event_id=f"{n}")
            add_document(store, f"k{n}", [report], title=f"Title {n}", text="It rained all day. It was cold too.")
        yield store


def test_a_sheet_is_seeded_and_stratified(corpus):
    def draw(seed):
        return draw_sheet(corpus, reports=12, sentences=8, seed=seed).rows

    assert draw(1) == draw(1) != draw(2)
    assert Counter(row["stratum"] for row in draw(1)) == {
        "material conflict (3 in all)": 3,
        "verbal cooperation (27 in all)": 9,
        "other sentences (60 in all)": 8,
    }


def test_from_sheet_to_scores(corpus, db, tmp_path):
    path = tmp_path / "sheet.csv"
    draw = ["validate", "sheet", "--db", db, "-o", str(path), "--reports", "12"]
    assert CliRunner().invoke(eventmill, draw).exit_code == 0
    assert "no answers yet" in CliRunner().invoke(eventmill, ["validate", "score", str(path)]).output
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    judged = [row | {"answer": "yes" if row["code"] == "010" or row["item"] == "13" else "no"} for row in rows]
    write(Table("sheet", list(rows[0]), judged), tmp_path / "judged.xlsx", "xlsx")
    scores = json.loads(
        CliRunner().invoke(eventmill, ["validate", "score", "--json", f"{tmp_path}/judged.xlsx"]).output
    )
    assert scores["precision"]["value"] == 0.9  # Not the sample's own 9 of 12.
    assert scores["recall"]["value"] == round(27 / 28, 4)
    assert "may hold somebody's answers" in CliRunner().invoke(eventmill, draw).output


def test_intervals_cover_the_truth_about_as_often_as_they_say():
    strata = {
        "verbal cooperation": (5_000, 0.9),
        "material conflict": (400, 0.6),
        "parsed sentences": (8_000, 0.2),
        "other sentences": (40_000, 0.04),
    }
    chance, covered = random.Random(1), Counter()
    truth = {"precision": 4_740 / 5_400, "recall": 4_740 / (4_740 + 3_200)}
    for _ in range(100):
        drawn = {
            name: Tally(size, sum(chance.random() < p for _ in range(60)), 60) for name, (size, p) in strata.items()
        }
        scores = score(drawn)
        covered.update(name for name in truth if getattr(scores, name).low <= truth[name] <= getattr(scores, name).high)
    assert all(88 <= covered[name] <= 99 for name in truth)


@settings(max_examples=20)
@given(st.lists(st.integers(0, 300), min_size=3, max_size=3).map(sorted).filter(lambda counts: counts[1]))
def test_an_interval_holds_its_estimate_and_closes_on_a_census(counts):
    yes, judged, size = counts
    precision = score({"verbal conflict": Tally(size, yes, judged)}).precision
    assert 0 <= precision.low <= precision.value == pytest.approx(yes / judged, abs=1e-4)
    assert precision.value <= precision.high <= 1
    assert judged < size or precision.low == precision.high


def test_an_unjudged_stratum_gives_no_figure():
    scores = score({"verbal conflict": Tally(9, 1, 2), "other sentences": Tally(99, blank=5)})
    assert (scores.precision.value, scores.recall) == (0.5, None)


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "\ufeff" + SHEET.replace(",", ";").replace("\n", "\r\n"),
        "Judged in March\n\n" + SHEET.upper().replace(",", "\t") + "\t\t\n",
        SHEET.replace("yes", " 1").replace("No", "FALSE"),
    ],
)
def test_a_sheet_as_people_save_it(tmp_path, text):
    (path := tmp_path / "sheet.csv").write_bytes(text.encode())
    assert read_sheets([path]).tallies() == {"verbal conflict": Tally(9, 1, 2)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SHEET.replace("No", "maybe"), "row 3: the answer is 'maybe'"),
        (SHEET.replace("2,", "1,"), "item 1 is there twice"),
        (SHEET + "3,yes,verbal conflict (70 in all)", "another sheet"),
        (SHEET + "3,yes,", "row 4: the stratum"),
        ("title,text\na,b", "has no columns"),
    ],
)
def test_a_spoilt_sheet_is_refused(tmp_path, text, message):
    (path := tmp_path / "sheet.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_sheets([path])


def test_a_sheet_of_published_events_judged_by_three(lite, command, tmp_path):
    for name in "abcdefghij":
        tell(lite, name, code="010" if name == "j" else "190", killed=2)
    correct(lite, {"id": "i", "drop": "yes"})
    command("validate", "sheet", "-o", "sheet.csv", "--events", "20", "--root", "19")
    rows = sorted(csv.DictReader(StringIO((tmp_path / "sheet.csv").read_text())), key=lambda row: row["event_id"])
    assert "".join(row["event_id"] for row in rows) == "abcdefgh"
    assert rows[0]["neighbours"].splitlines()[0] == "2024-03-14 | MLIREB | 190 | MLIMIL | Gao | 2 | Title b"
    for judge, answers in enumerate(["yyyyyynn", "yyyyynnn", "yyyyyyny"]):
        filled = [row | {"answer": a, "toll_right": "no"} for row, a in zip(rows, answers, strict=True)]
        write(Table("sheet", list(rows[0]), filled), tmp_path / f"{judge}.csv", "csv")
    scores = json.loads(command("validate", "score", "--json", "0.csv", "1.csv", "2.csv"))
    assert (scores["event_precision"]["value"], scores["aspects"]["events"]["toll_right"]["value"]) == (0.75, 0)
    assert scores["agreement"] == {
        "answer": {"items": 8, "agreement": round(1 - 4 / 24, 4), "alpha": round(1 - 23 * 2 / (18 * 6), 4)},
        "toll_right": {"items": 8, "agreement": 1, "alpha": None},
    }
    assert "Agreement of 2 judges" in command("validate", "score", "0.csv", "1.csv")
    assert "given twice" in command("validate", "score", "0.csv", "./0.csv", status=1)
    command("validate", "sheet", "-o", "other.csv", "--events", "20", "--root", "19", "--seed", "2")
    assert "from another sheet" in command("validate", "score", "0.csv", "other.csv", status=1)


def test_filters_shape_the_question_about_sentences(corpus):
    rows = draw_sheet(corpus, make_filters(root="19", document=["k0", "k9"]), reports=8, sentences=8).rows
    assert Counter((row["question"], row["stratum"]) for row in rows) == {
        ("Is this report right?", "material conflict (1 in all)"): 1,
        ("Does this sentence tell of an event with root 19?", "other sentences (5 in all)"): 5,
    }


def test_alpha_is_zero_by_chance_and_passes_over_lone_answers():
    assert agreement_of([[True]]) is None
    assert agreement_of([[True, True], [False, False], [True]]).alpha == 1
    chance = random.Random(1)
    assert abs(agreement_of([[chance.random() < 0.8 for _ in range(3)] for _ in range(3_000)]).alpha) < 0.04
