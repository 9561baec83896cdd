import pytest
from msgspec.structs import replace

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


def parsed(sentences, lexicon, mark):
    return [number for number, one in sift(article(sentences), lexicon, mark).items() if one.wants_tree]


def test_a_sentence_is_parsed_where_a_dictionary_line_could_change_its_report(witnesses):
    lexicon, mark = witnesses

    def with_codes(codes):
        return lambda sentence: [replace(one, codes=codes) for one in mark(sentence)]

    assert parsed(NEWS, lexicon, None) == parsed(NEWS, lexicon, with_codes({"190": 0.3})) == [0, 3]
    assert parsed(NEWS, lexicon, with_codes({"190": 0.9})) == []
    assert parsed(NEWS[:2], lexicon, with_codes({"190": 0.9})) == [0]


def test_stored_marks_are_not_made_again(witnesses):
    lexicon, mark = witnesses
    passed = sift(article(NEWS), lexicon, mark)
    assert sift(article(NEWS), lexicon, pytest.fail, passed) == passed


def test_the_end_of_a_long_sentence_is_read_too(witnesses):
    sentence = "The weather was mild and the shops were open, " * 25 + "and then police arrested two students."
    assert "arrested" in [sentence[slice(*mark.trigger)] for mark in witnesses[1](sentence)]
