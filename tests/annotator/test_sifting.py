import pytest

from eventmill.annotator.sifting import sift
from eventmill.core.records import Article, Document
from eventmill.core.settings import load_settings
from eventmill.runtime.dictionaries import choose
from eventmill.runtime.witnesses import load_witnesses

NEWS = ["Rebels attacked troops in Gao on Monday.", "Markets stayed open.", "It rained.", "France condemned the raid."]


@pytest.fixture(scope="module")
def witnesses():
    settings = load_settings()
    return load_witnesses(choose(settings), settings)


def article(sentences):
    return Article(Document(key=""), sentences)


def test_only_sentences_with_an_act_and_a_dictionary_word_are_parsed(witnesses):
    passed = sift(article(NEWS), *witnesses)
    assert [number for number in passed if passed[number].wants_tree] == [0, 3]


def test_stored_marks_are_not_made_again(witnesses):
    lexicon, mark = witnesses
    passed = sift(article(NEWS), lexicon, mark)
    assert sift(article(NEWS), lexicon, pytest.fail, passed) == passed


def test_the_end_of_a_long_sentence_is_read_too(witnesses):
    sentence = "The weather was mild and the shops were open, " * 25 + "and then police arrested two students."
    assert "arrested" in [sentence[slice(*mark.trigger)] for mark in witnesses[1](sentence)]
