import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventmill.clusterer import index
from eventmill.core.profile import UNIT
from eventmill.core.story_records import Story

shares = st.dictionaries(st.sampled_from("abcdef"), st.integers(0, UNIT))
times = st.integers(-20, 20)


@given(st.lists(st.tuples(st.integers(1, 9), times, shares)), shares, st.integers(1, 6), st.sets(st.integers(-2, 2)))
def test_it_finds_what_a_scan_would_however_often_it_folds(puts, asked, most_recent, periods):
    found = index.Index()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index, "MOST_RECENT", most_recent)
        for story_id, start, own in puts:
            found.put(Story(story_id, start, start + 5), own)
    latest = {story_id: (start, own) for story_id, start, own in puts}

    def scanned():
        scores = [
            (sum(share * own.get(term, 0) for term, share in asked.items()), story_id)
            for story_id, (start, own) in latest.items()
            if -15 <= start <= 10
        ]
        return [story_id for score, story_id in sorted(scores, reverse=True) if score >= 0.001 * UNIT**2][:3]

    assert found.likeliest(asked, 0.001, -10, 10, 3) == scanned()
    for story_id in found.keep(periods, 10):
        start, _ = latest.pop(story_id)
        assert periods.isdisjoint({start // 10, (start + 5) // 10})
    assert found.likeliest(asked, 0.001, -10, 10, 3) == scanned()
