from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.clusterer import index
from eventmill.clusterer.records import LiveStory
from eventmill.clusterer.vectors import Terms, unit
from eventmill.core.profile import UNIT, Profile

profiles = st.dictionaries(st.sampled_from("abcdef"), st.integers(1, UNIT), min_size=1).map(Profile.of)
times = st.integers(-20, 20)


def shares_of(vector):
    return dict(zip(vector.terms.tolist(), vector.shares.tolist(), strict=True))


@given(
    st.lists(st.tuples(st.integers(1, 9), times, profiles)), profiles, st.integers(0, 6), st.sets(st.integers(-2, 2))
)
def test_it_finds_what_a_scan_would_however_often_it_sweeps(puts, profile, least_swept, periods):
    found, terms = index.Index(), Terms()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "LEAST_SWEPT", least_swept)
        for story_id, start, own in puts:
            found.put(LiveStory(story_id, start, start + 5, vector=terms.vector(own)))
    latest = {story_id: (start, shares_of(terms.vector(own))) for story_id, start, own in puts}
    asked = unit(terms.vector(profile))

    def scanned():
        scores = [
            (sum(share * own.get(term, 0) for term, share in zip(asked.terms, asked.weights, strict=True)), story_id)
            for story_id, (start, own) in latest.items()
            if -15 <= start <= 10
        ]
        return [story_id for score, story_id in sorted(scores, reverse=True) if score >= 0.001 * UNIT**2][:3]

    assert found.likeliest(asked, 0.001, -10, 10, 3) == scanned()
    for story_id in found.keep(periods, 10):
        start, _ = latest.pop(story_id)
        assert periods.isdisjoint({start // 10, (start + 5) // 10})
    assert found.likeliest(asked, 0.001, -10, 10, 3) == scanned()


@given(profiles, profiles)
def test_vectors_add_up_to_the_profile_that_readers_compare(one, other):
    terms = Terms()
    summed = Profile.of(Counter(one.weights) + Counter(other.weights))
    stored = terms.profile(terms.add(terms.vector(one), terms.vector(other)))
    assert (stored.weights, stored.length) == (summed.weights, pytest.approx(summed.length))
