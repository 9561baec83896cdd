import re

import pytest

from eventmill.core.errors import InputError
from eventmill.core.store.own_codes import store_codes
from eventmill.lexicon.load import own_codes
from eventmill.lexicon.own_codes import read_own_codes
from eventmill.lexicon.verbs import read_verbs
from eventmill.query.checking import checked
from eventmill.query.filters import FilterError, make_filters
from eventmill.query.panels import Panel
from tests.dataset.news import by_id, correct, read, tell

CODES = (
    "code\tlabel\tparent\tscore\nDISPLACE\tForced displacement\t184\t-8.5\nevict\tEviction\tDISPLACE\nVOTE\tElection\n"
)
VERBS = "--- DISPLACE [DISPLACE] ---\nDISPLACE\nUPROOT\n"


@pytest.fixture
def mine(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "codes.tsv").write_text(CODES)
    (folder / "verbs.txt").write_text(VERBS)
    return folder


def test_own_codes_work_in_rows_filters_panels_and_corrections(store, mine):
    own = own_codes(str(mine))
    with store.write() as connection:
        store_codes(connection, own.values())
    tell(store, "a", code=own["DISPLACE"].stored)
    tell(store, "b", into="a", code="184", confidence=0.99)
    tell(store, "c", code=own["VOTE"].stored)
    tell(store, "d", code="184")
    correct(store, {"id": "d", "new_code": "Evict"})
    assert by_id(store, "code", "label", "root", "quad_class", "goldstein") == {
        "a": ("DISPLACE", "Forced displacement", "18", 4, -8.5),
        "c": ("VOTE", "Election", None, None, None),
        "d": ("EVICT", "Eviction", "18", 4, -8.5),
    }
    assert [row["id"] for row in read(store, code="displace,VOTE")] == ["a", "c"]
    assert [row["id"] for row in read(store, root="18")] == ["a", "d"]
    assert [(row["events"], row["material_conflict"], row["goldstein"]) for row in Panel(store)] == [(3, 2, -8.5)]
    with pytest.raises(FilterError, match="'DISPLAC' is not known"):
        checked(store, make_filters(code="DISPLAC"))
    with pytest.raises(InputError, match="neither CAMEO nor your"):
        correct(store, {"id": "d", "new_code": "EVICTS"})


def test_dirty_lines_are_reported_and_cost_nothing_else(mine):
    (mine / "codes.tsv").write_text("190\tFight\nNO LABEL\nONE\tx\t99\nTWO\tx\t\t-11\n1849\tResettle\n1849\tAgain\n")
    problems = []
    own = read_own_codes([mine / "codes.tsv"], problems)
    assert [code.stored for code in own.values()] == ["184.1849"]
    assert [problem.line for problem in problems] == [1, 2, 3, 4, 6]
    (mine / "verbs.txt").write_text("--- OUST [1849 ---\nOUST\n--- MOVE [1849] ---\nMOVE\n- * AWAY [ONE]\n")
    verbs = read_verbs([mine / "verbs.txt"], own)
    assert [(problem.line, problem.reason[:14]) for problem in verbs.problems] == [
        (1, "a block begins"),
        (5, "ONE is not a C"),
    ]
    assert (verbs.entries["MOVE"][0].own.code, verbs.entries["MOVE"][0].own.own_code) == ("184", "184.1849")


def test_a_users_pattern_gives_their_code_and_code_reports_dirty_lines(mine, command, corenlp_url, caplog):
    (mine / "verbs.txt").write_text(f"{VERBS}--- ELECT [VOTE] ---\nELECT\n--- OUST [VOTE ---\n")
    text = (
        "Sudanese soldiers uprooted farmers in Nyala on Sunday. Chad threatened to uproot Sudanese refugees. "
        "Kenyan lawmakers elected a judge on Monday."
    )
    said = command("code", text, "--date", "2024-03-14", "--dictionaries", mine, "--corenlp-url", corenlp_url)
    assert re.findall(r"\| (DISPLACE Forced|VOTE Election|13)", said) == ["DISPLACE Forced", "13", "VOTE Election"]
    assert "verbs.txt, line 6: a block begins" in said + caplog.text
