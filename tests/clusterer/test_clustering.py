import pytest

from tests.clusterer.news import article, burst, noise

WEEK = 7 * 24


def test_each_subject_is_one_story(desk):
    found = desk.take(burst("flood") + burst("strike") + noise(5))
    assert [len(set(part)) for part in (found[:12], found[12:24], found)] == [1, 1, 7]


def test_a_follow_up_within_the_window_joins(desk):
    assert len(set(desk.take([*burst("flood"), *burst("flood", 3, hours=20)]))) == 1


def test_a_like_happening_days_later_is_a_new_story_of_the_same_saga(desk):
    first, second = desk.take(burst("flood") + noise(9))[-10], desk.take(burst("flood", hours=WEEK))[-1]
    saga = desk.saga(desk.story(first)["saga_id"])
    assert first != second
    assert [story["id"] for story in saga["sub_stories"]] == [first, second]
    assert (saga["stories"], saga["documents"]) == (2, 24)


def test_lone_articles_weeks_apart_make_a_saga_in_a_sparse_stream(desk):
    found = desk.take([article("strike", 0, hours=week * WEEK) for week in range(4)] + noise(3))
    assert [story["id"] for story in desk.saga(found[0])["sub_stories"]] == found[:4]


def test_an_analysis_a_week_late_is_attached_without_reviving_the_story(desk):
    story = desk.take(burst("flood") + burst("strike"))[0]
    end = desk.story(story)["end"]
    assert desk.take([article("flood", 0, hours=WEEK)]) == [story]
    assert desk.story(story)["end"] == end
    assert desk.story(story)["articles"][0]["late"]


def test_a_late_document_meets_the_stories_of_its_own_time(desk, monkeypatch):
    monkeypatch.setattr("eventmill.clusterer.live.UNUSED_DOCUMENTS", 5)
    old = desk.take(burst("flood", 2))[0]
    new = desk.take(burst("flood", 12, hours=10 * WEEK))[0]
    assert desk.take([article("flood", 30)], live=True) == [old] != [new]


@pytest.mark.parametrize("date", ["2091-03-14T08:00:00+00:00", "9999-12-31T23:00:00-10:00", "1824-01-02"])
def test_a_wrong_date_moves_no_clock(desk, date):
    stream = burst("flood")
    found = desk.take([*stream[:6], article("strike", 0, date=date), *stream[6:]], live=True)
    assert len(set(found)) == 2
    assert [story["breaking"] for story in desk.stories()] == [True, False]


@pytest.mark.parametrize("hours", [8, 2 * 365 * 24])
def test_two_documents_ahead_of_the_rest_end_no_breaking_story(either_desk, hours):
    either_desk.take(burst("flood") + noise(2, hours=hours))
    assert [story["breaking"] for story in either_desk.stories()] == [True, False, False]


def test_undated_documents_keep_to_themselves_and_never_spike(desk):
    dated, undated = desk.take(burst("flood", 3)), desk.take(burst("flood", hours=1, date=None))
    assert len(set(undated)) == 1 and undated[0] != dated[0]
    assert desk.story(undated[0])["start"] is None
    assert desk.spikes() == []


def test_day_only_dates_have_a_wider_window(desk):
    days = [article("flood", number, date=f"2024-03-{day}") for number, day in enumerate((10, 12))]
    assert len(set(desk.take(days))) == 1
    assert [(story["start"], story["end"]) for story in desk.stories()] == [("2024-03-10", "2024-03-12")]


def test_languages_are_kept_apart(desk):
    desk.take(burst("flood", 3) + burst("flood", 4, hours=1, language="de"))
    assert [(story["language"], story["documents"]) for story in desk.stories()] == [("en", 3), ("de", 4)]
    assert [story["documents"] for story in desk.search("California", language="de")] == [4]


def test_documents_without_terms_are_stories_of_their_own(desk):
    assert len(set(desk.take(burst("flood", 3, title="...", text="It is.")))) == 3
    assert desk.story(1)["label"] == "..."


def test_only_the_live_window_stays_in_memory(desk, monkeypatch):
    monkeypatch.setattr("eventmill.clusterer.live.UNUSED_DOCUMENTS", 10)
    for week in range(5):
        desk.take(noise(20, hours=week * 4 * WEEK))
    assert len(desk.stories()) == 100
    assert len(desk.clusterer._held["en"][1].stories._held) == 20


def test_an_ended_story_leaves_memory_and_still_takes_a_late_analysis(either_desk, monkeypatch):
    monkeypatch.setattr("eventmill.clusterer.live.UNUSED_DOCUMENTS", 5)
    story = either_desk.take(burst("flood"))[0]
    either_desk.take(noise(10, hours=WEEK))
    assert story not in either_desk.clusterer._held["en"][1].stories._held
    assert either_desk.take([article("flood", 20, hours=WEEK)]) == [story]


@pytest.mark.parametrize(
    ("path", "joins"), [("2024/rotterdam-dock-workers-strike-4471.html", True), ("rotterdam/", False)]
)
def test_a_terse_headline_is_placed_by_the_words_of_its_address_and_not_by_its_section(desk, path, joins):
    terse = article("strike", 5, title="Nothing moves", text="", url=f"https://paper.example/{path}?from=feed")
    found = desk.take([*burst("strike", 4), terse])
    assert (found[-1] == found[0]) == joins
