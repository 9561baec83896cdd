import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.text.numbers import LARGEST, count_of


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("at least 12", 12),
        ("7,000", 7000),
        ("1.5 million", 1_500_000),
        ("Forty-two", 42),
        ("TEN", 10),
        ("two hundred and six", 206),
        ("a dozen", 12),
        ("half a dozen", 6),
        ("two dozen", 24),
        ("dozens", 24),
        ("scores", 40),
        ("Thousands", 2000),
        ("tens of thousands", 20_000),
        ("several hundred", 200),
        ("12 to 15", 12),
        ("a teacher", 1),
        ("Ana Ruiz", 1),
        ("a 19-year-old man", 1),
        ("soldiers", None),
        ("several", None),
        ("Nobody", None),
        ("no one", None),
    ],
)
def test_words_give_a_count(words, count):
    assert count_of(words) == count


@given(st.text() | st.lists(st.sampled_from(["9", "0", "million", "of", "half", "tens", ",", "."])).map(" ".join))
def test_a_count_is_never_zero_or_absurd(words):
    assert count_of(words) is None or 1 <= count_of(words) <= LARGEST
