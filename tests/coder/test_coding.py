from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import eventmill
from eventmill.lexicon.load import load_lexicon


def reports_of(coder, text, **fields):
    return coder.reports([{"id": "1", "text": text, "date": "2024-03-14", **fields}])


def coded(coder, text, **fields):
    return sorted(f"{r['source']} {r['code']} {r['target']}" for r in reports_of(coder, text, **fields))


def with_own(coder, folder, **files):
    for name, content in files.items():
        (folder / f"{name}.txt").write_text(content)
    return replace(coder, lexicon=load_lexicon(str(folder)))


def test_offsets_point_at_the_evidence(coder):
    [report] = reports_of(coder, "🔥 BEIJING (AP) — China’s army condemned Japan, officials said.")
    for side, words in (("source", "China’s army"), ("trigger", "condemned"), ("target", "Japan")):
        assert report[f"{side}_text"] == report["sentence"][report[f"{side}_start"] : report[f"{side}_end"]] == words


def test_a_list_of_six_countries_gives_six_reports(coder):
    found = coded(coder, "Britain, France, Germany, Italy, Spain and Poland condemned Russia on Monday.")
    assert found == [f"{country} 111 RUS" for country in ("DEU", "ESP", "FRA", "GBR", "ITA", "POL")]


def test_like_acts_of_other_countries_are_other_happenings(coder):
    reports = reports_of(coder, "Cuba praised Mexico. Peru thanked Chile. Peru praised Spain.")
    assert len({report["event_id"] for report in reports}) == 3


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_case_does_not_matter(coder, case):
    [report] = reports_of(coder, case("Kenyan police arrested twelve students in Nakuru on Monday."))
    found = [report[name] for name in ("source", "code", "target", "date", "place", "arrested")]
    assert found == ["KENCOP", "173", "KENEDU", "2024-03-11", "Nakuru", 12]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("KAMPALA (Reuters) - Police arrested two Kenyans.", "UGACOP"),
        ("Police arrested protesters in Tripoli, Lebanon.", "LBNCOP"),
        ("Police fired tear gas at protesters in Hong Kong on Monday.", "HKGCOP"),
        ("ATLANTA (AP) - Georgia police arrested a state senator on Monday.", "USACOP"),
        ("Police arrested a man on Monday.", "---COP"),
    ],
)
def test_a_role_takes_only_a_country_that_the_article_bears_out(coder, text, code):
    assert [report["source"] for report in reports_of(coder, text)] == [code]


def test_the_dictionaries_code_alone(coder):
    [report] = reports_of(replace(coder, mark=None), "Spain condemned Venezuela on Monday.")
    assert (report["source"], report["code"], report["target"], report["date"]) == ("ESP", "111", "VEN", "2024-03-11")
    assert report["rule"].startswith("4-disputes.verbs.txt:")


def test_a_users_line_wins_and_their_transformations_apply(coder, tmp_path):
    verbs = "--- PRAISE [050] ---\nPRAISE\n--- ATTACK [190] ---\nATTACK\n--- SAY [---] ---\nSAY\n"
    theirs = with_own(coder, tmp_path, verbs=verbs + "~ a (b . ATTACK) SAY = a b 112\n")
    assert coded(theirs, "Italy praised Malta.") == ["ITA 050 MLT"]
    assert coded(theirs, "Spain said France attacked Mali.") == ["ESP 112 FRA", "FRA 190 MLI"]


def test_a_users_line_is_kept_where_the_gate_and_the_extractor_see_nothing(coder, tmp_path):
    text = "The striker scored twice. Fans sang. The coach smiled. It was a fine match. Italy serenaded Malta."
    assert coded(coder, text) == []
    assert coded(with_own(coder, tmp_path, verbs="--- SERENADE [017] ---\nSERENADE\n"), text) == ["ITA 017 MLT"]


def test_a_users_line_silences_the_extractor_and_their_actor_stands(coder, tmp_path):
    theirs = with_own(coder, tmp_path, verbs="--- CONDEMN [---] ---\nCONDEMN\n", actors="MALTA [ITAOPP]\n")
    assert coded(theirs, "Spain condemned Peru.") == []
    assert coded(theirs, "Spain praised Malta.") == ["ESP 051 ITAOPP"]


@pytest.mark.parametrize(
    ("text", "given", "words"),
    [
        ("Spain condemned Peru.", {}, "matches 4-disputes.verbs.txt:"),
        ("It rained.", {}, "The extractor finds no political act"),
        ("It rained.", {"extractor": False}, "No verb or event noun in it is in the dictionaries"),
        ("Spain did not condemn Chile.", {"extractor": False}, "No dictionary line fits"),
        ("Rebels have killed thousands of people since 2004.", {}, "a running total"),
        ("The cake rose. Add sugar. Stir the butter. Bake it for an hour.", {}, "The gate passed over it"),
    ],
)
def test_each_silence_has_its_own_cause(corenlp_url, text, given, words):
    assert words in eventmill.explain(text, "2024-03-14", corenlp_url=corenlp_url, **given)[-1]["reason"]


def test_a_football_score_elsewhere_loses_no_attack(coder):
    text = "Russia attacked Ukraine on Monday. Arsenal beat Chelsea 2-0. The striker scored twice. Fans cheered."
    assert [(r["source"], r["code"][:2], r["target"]) for r in reports_of(coder, text)] == [("RUS", "19", "UKR")]


PIECES = 'Police troops Gao killed arrested met and in near 12 dozens on Monday 1993 : , . - ( ) " É 🔥 he of'


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=25).map(" ".join), st.sampled_from([None, "1990"])
)
def test_any_text_gives_consistent_reports(coder, text, date):
    for report in reports_of(coder, f"Rebels attacked {text}", date=date):
        assert report["sentence"][report["trigger_start"] : report["trigger_end"]] == report["trigger_text"]
        assert 0 <= report["confidence"] <= 1
        assert (report["lat"] is not None) == (report["place_precision"] in ("city", "region"))
