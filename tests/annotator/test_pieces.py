"""The pieces must be those that the encoder was trained on, so its makers' library is the reference."""

from itertools import groupby

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from eventmill.annotator.extractor.install import TOKENIZER, install
from eventmill.annotator.extractor.pieces import MOST_PIECES, Cutter, Passage

FRAGMENTS = [
    "Troops",
    "shelled",
    "Qarrowmere",
    "İzmir",
    "São",
    "e\u0301",
    "ΟΔΟΣ",
    "Київ",
    "北京",
    "서울",
    "کابل",
    "x" * 60,
]
MARKS = " \t\n\x00\x1f\x85\xa0\xad\u200b\u2028\ufffd.,'’“—$^_#≠€½😀"


@pytest.fixture(scope="module")
def cutter():
    return Cutter(install() / TOKENIZER)


@pytest.fixture(scope="module")
def reference():
    tokenizer = Tokenizer.from_file(str(install() / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_PIECES)
    return tokenizer


def passage_of(encoding):
    words = [list(at) for _, at in groupby(range(1, len(encoding.ids) - 1), encoding.word_ids.__getitem__)]
    spans = [(encoding.offsets[word[0]][0], encoding.offsets[word[-1]][1]) for word in words]
    return Passage(encoding.ids, [word[0] for word in words], spans)


@given(st.lists(st.sampled_from([*FRAGMENTS, *MARKS]), max_size=40).map("".join))
@example("Qarrowmere " * 150)
def test_the_pieces_are_those_of_the_reference(cutter, reference, sentence):
    encoding = reference.encode(sentence)
    expected = [passage_of(part) for part in (encoding, *encoding.overflowing) if len(part.ids) > 2]
    assert cutter.passages(sentence) == expected


def test_text_that_spells_a_special_piece_stays_text(cutter):
    assert cutter.passages("[SEP]") == cutter.passages("[sep]")
