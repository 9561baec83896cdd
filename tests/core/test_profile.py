from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.core.profile import Profile, weigh

profiles = st.dictionaries(st.text("abcd", min_size=1, max_size=2), st.integers(1, 10**6), min_size=1).map(Profile.of)


def added(one, other):
    return Profile.of(Counter(one.weights) + Counter(other.weights))


@given(profiles, profiles)
def test_similarity_is_a_cosine(one, other):
    assert 0 <= one.similarity(other) == other.similarity(one) <= 1 + 1e-9
    assert one.similarity(added(one, one)) == pytest.approx(1)


@given(profiles, profiles)
def test_what_was_added_can_be_taken_away(one, other):
    assert (added(one, other) - other).weights == one.weights


def test_a_rare_term_outweighs_a_common_one():
    common, rare = weigh([1, 1], [400, 2], 1000)
    assert rare > common > 0
