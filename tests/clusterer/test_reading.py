import pytest
from sqlalchemy import event

from eventmill.clusterer.deleting import delete_document
from eventmill.core.errors import NotFoundError, SettingError
from eventmill.core.store.database import Store
from eventmill.query.stories import reading
from tests.clusterer.news import article, burst, noise


def ids(rows):
    return [row["id"] for row in rows]


def test_one_story_is_found_however_it_is_asked_for(either_desk):
    desk = either_desk
    found = desk.take(burst("flood") + burst("strike", 4) + noise(10))
    flood, strike = found[0], found[12]
    for asked in (
        {"text": "Californian flooding OR floods in Sacramento"},
        {"story": flood},
        {"spike": desk.spikes()[0]["id"]},
        {"document": desk.keys[3]},
        {"document": "flood-0.0-3"},
        {"article": article("flood", 99)["text"]},
        {"entities": {"Sacramento": 3, "Rotterdam": 1}},
        {"text": "flood OR strike", "outlet": "outlet11.com"},
        {"breaking": True},
    ):
        assert ids(desk.search(**asked)) == [flood], asked
    assert ids(desk.search("flood OR strike")) == ids(desk.search(limit=2)) == [flood, strike]
    assert desk.search("flood Rotterdam") == desk.search("the") == desk.search("' % \x00 *") == []


def test_of_two_like_stories_the_one_breaking_comes_first(desk):
    today = desk.take(burst("flood", 40) + noise(60))[0]
    later = desk.take(burst("flood", 14, hours=72))[-1]
    assert ids(desk.search("California flood")) == [later, today]
    assert ids(desk.search("California flood", at="2024-03-14")) == [today]
    assert ids(desk.timeline("California flood")) == [today, later]


def test_a_search_only_reads(desk):
    desk.take(burst("flood"))
    statements = []
    event.listen(desk.store.engine, "before_cursor_execute", lambda *call: statements.append(call[2].split()[0]))
    assert desk.search("flood") and desk.spiking("flood")["spiking"]
    assert set(statements) == {"BEGIN", "SELECT"}


def test_a_snapshot_is_what_the_story_was(either_desk):
    desk = either_desk
    story = desk.take(burst("flood", 5))[0]
    before = desk.story(story)
    desk.take(burst("flood", 12, hours=1))
    assert desk.story(story, version=before["version"]) == before == desk.story(story, at="2024-03-14T08:30")
    assert desk.story(story)["documents"] == 17


def test_a_term_shows_the_counts_behind_its_lift(desk):
    story = desk.take(noise(15, hours=-1) + burst("flood", 5))[-1]
    assert {"term": "flood", "lift": 4.0, "in_story": 5, "in_all": 5} in desk.story(story)["terms"]


def test_what_is_new(either_desk):
    desk = either_desk
    story = desk.take(burst("flood"))[0]
    seen = desk.story(story)["version"]
    assert not any(value for value in desk.whats_new(story, seen).values() if isinstance(value, list))
    news = "Engineers said that Oroville Dam collapsed overnight, and the Oroville Dam spillway was swept away."
    update = article("flood", 0, hours=1)
    desk.take([update | {"text": f"{news} {update['text']}"}])
    for since in (seen, "2024-03-14T08:30"):
        new = desk.whats_new(story, since)
        assert ids(new["articles"]) == [update["id"]]
        assert news in [row["sentence"] for row in new["summary"]]
        assert "Oroville Dam" in [row["term"] for row in new["entities"]]
        assert {"Oroville", "flood"} & {row["term"] for row in new["terms"]} == {"Oroville"}


def test_a_deleted_document_leaves_the_summary_and_the_search(either_desk):
    desk, records = either_desk, burst("flood", 4)
    records[0]["title"] += " Zanzibar"
    story = desk.take(records)[0]
    assert ids(desk.search("Zanzibar")) == [story]
    quoted = desk.story(story)["summary"][0]
    for key in {quoted["document_key"], desk.keys[0]}:
        with desk.store.write() as connection:
            assert delete_document(connection, key)
    assert quoted["sentence"] not in str(desk.story(story))
    assert desk.search("Zanzibar") == []
    assert desk.take([article("flood", 50)]) == [story]


def test_a_story_goes_with_its_last_document_and_its_id_is_not_used_again(desk):
    [story] = desk.take([article("flood", 0)])
    with desk.store.write() as connection:
        delete_document(connection, desk.keys[0])
    assert desk.stories() == []
    assert desk.take([article("flood", 1)]) != [story]


@pytest.mark.parametrize(
    ("error", "function", "asked"),
    [
        (NotFoundError, "story", {"story_id": 10**30}),
        (NotFoundError, "story", {"story_id": 1, "at": "1999"}),
        (NotFoundError, "saga", {"saga_id": 1}),
        (NotFoundError, "search", {"spike": 7}),
        (NotFoundError, "search", {"document": "nothing"}),
        (SettingError, "search", {"at": "yesterday"}),
        (SettingError, "search", {"text": "flood " * 1000}),
        (SettingError, "search", {"entities": {"Accra": float("nan")}}),
        (SettingError, "search", {"limit": 0}),
    ],
)
def test_a_bad_question_gets_a_clear_error(desk, error, function, asked):
    desk.take([article("flood", 0)])
    with pytest.raises(error):
        getattr(desk, function)(**asked)


def test_an_empty_database_has_no_stories(desk):
    assert desk.search() == desk.search("flood") == desk.timeline("flood") == []
    assert not desk.spiking("flood")["spiking"]


def test_a_story_shows_its_coded_events(processed_once):
    with Store(processed_once) as store, store.read() as connection:
        story = reading.story(connection, reading.search(connection, breaking=True)[0]["id"])
        assert story["id"] in ids(reading.search(connection, place=story["where"][0]))
        assert reading.whats_new(connection, story["id"], 0)["events"][:5] == story["events"][:5] != []
    assert {row["question"].split()[0] for row in story["questions"]} == {"Who", "What", "When", "Where"}
    assert sum(point["documents"] for point in story["curve"]) == story["documents"]
