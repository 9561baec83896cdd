"""What training writes must be what eventmill then computes."""

import random

import pytest

pytest.importorskip("torch", reason="Install the `training` extra.")

from eventmill.annotator.extractor.install import install
from eventmill.annotator.extractor.marking import Extractor
from eventmill.coder.scoring import Scorer
from training.boosting import SEEN, fit
from training.examples import EXAMPLES, read_examples
from training.extractor import train_extractor
from training.graphs import write_extractor
from training.material import Example


def test_a_scorer_answers_as_for_articles_that_the_extractor_never_saw():
    chance = random.Random(0)
    rows = [
        ({"sure": sure, SEEN: seen}, chance.random() < (0.2, 0.5, 0.8)[seen + sure])
        for sure, seen in [(0, 0), (1, 0), (0, 1), (1, 1)] * 2000
    ]
    assert Scorer(fit(rows)).chances([{"sure": 0}, {"sure": 1}]) == pytest.approx([0.2, 0.5], abs=0.04)


def test_an_exported_extractor_marks_what_it_was_taught(tmp_path):
    made_up = (Example(*pair) for path in sorted(EXAMPLES.glob("*.txt")) for pair in read_examples(path))
    example = next(one for one in made_up if len(one.article.sentences) == len(one.labels.happenings) == 1)
    write_extractor(train_extractor([example] * 12, epochs=25), tmp_path)
    [mention] = example.labels.happenings[0].mentions
    marks = Extractor(install(), tmp_path).mark(example.article.sentences[0])
    [mark] = [mark for mark in marks if mark.trigger == mention.triggers[0]]
    assert [words.span for words in mark.words("sources")] == [actor.span for actor in mention.sources] != []
