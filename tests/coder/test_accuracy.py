"""Floors a little under the figures in docs/accuracy.md, some on a share of the data. Raise them as accuracy rises."""

import pytest

from benchmarks import accuracy
from benchmarks.accuracy import in_part, is_held_out, labelled

pytestmark = pytest.mark.usefixtures("shared")


def test_whole_articles(coder):
    figures = accuracy.articles(coder, step=6)
    assert figures["precision"] >= 0.4
    assert figures["acts precision"] >= 0.84
    assert figures["happenings recall"] >= 0.31
    assert all(abs(said - right) <= 0.12 for reports, said, right in figures["calibration"] if reports >= 80)


def test_the_gate_passes_nearly_every_act():
    assert accuracy.gate()["passed"] >= 0.97


def test_attacks(coder):
    figures = accuracy.attacks(coder, in_part("attacks")[::3])
    assert figures["found"] >= 0.75
    assert figures["usable"] >= 0.55
    assert figures["killed"] >= 0.42


def test_police(coder):
    figures = accuracy.police(coder, in_part("police"))
    assert figures["arrests"] >= 0.8
    assert figures["force"] >= 0.55


def test_news_sentences(coder, petrarch_coder):
    unseen = list(filter(is_held_out, labelled("news-sentences")))
    assert accuracy.sentences(coder, unseen)["f1"] >= 0.64
    assert accuracy.sentences(petrarch_coder, unseen)["f1"] >= 0.42


def test_actors_exact_codes_and_false_alarms(coder):
    assert accuracy.sentences(coder, labelled("actor-codes"))["actor_recall"] >= 0.6
    assert accuracy.sentences(coder, labelled("codebook"))["code_recall"] >= 0.47
    assert accuracy.sentences(coder, labelled("no-event"))["false_alarms"] <= 0.14


def test_sport_is_not_violence(coder):
    assert accuracy.sport(coder, step=5) <= 0.02
