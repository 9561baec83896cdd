from dataclasses import replace

import pytest

from eventmill.clusterer.stage import Clusterer
from tests.clusterer.news import article, burst, noise


def phrases(desk):
    return {spike["phrase"] for spike in desk.spikes()}


def test_the_tenth_document_makes_a_spike_from_a_cold_start(either_desk):
    desk, stream = either_desk, burst("flood")
    story = desk.take(stream[:9])[0]
    assert desk.spikes() == []
    desk.take(stream[9:10])
    assert desk.published == desk.spikes() != []
    desk.take(stream[10:])
    [spike] = [spike for spike in desk.spikes() if spike["phrase"] == "California flood"]
    assert (spike["documents"], spike["domains"], spike["story_id"]) == (12, 12, story)
    assert (spike["start"], spike["end"]) == (stream[0]["date"], stream[-1]["date"])
    assert len({row["id"] for row in desk.published}) == len(desk.published)


def test_subdomains_count_once(desk):
    desk.take([article("flood", n, url=f"https://desk{n}.paper{n % 4}.co.uk/{n}") for n in range(20)])
    assert desk.spikes() == []


def test_a_slow_trickle_is_no_spike(desk):
    desk.take([article("flood", number, hours=number) for number in range(20)])
    assert desk.spikes() == []


def test_a_spike_ends_within_five_hours_and_its_story_stops_breaking(desk):
    desk.take(burst("flood") + burst("flood", 2, hours=6) + noise(3, hours=12))
    assert max(spike["end"] for spike in desk.spikes()) < "2024-03-14T13"
    assert not desk.story(1)["breaking"]
    assert desk.story(1, at="2024-03-14T09:00")["breaking"]


def test_boilerplate_does_not_spike(desk):
    desk.take([record | {"text": "Accept marketing cookies. " + record["text"]} for record in noise(40)])
    assert desk.spikes() == []


def test_a_phrase_at_its_usual_rate_does_not_spike_again(desk):
    desk.take([record for hours in range(0, 96, 2) for record in burst("flood", 5, hours) + noise(5, hours)])
    assert max(spike["start"] for spike in desk.spikes() if spike["phrase"] == "California flood") < "2024-03-16"


@pytest.mark.parametrize("fields", [{"url": "https://only.com/"}, {"url": None}])
def test_an_archive_of_one_outlet_with_day_only_dates_spikes(desk, fields):
    desk.take(noise(110, date="2024-03-10", **fields) + burst("flood", date="2024-03-14", **fields))
    assert "California flood" in phrases(desk)


def test_any_phrase_can_be_asked_about(either_desk):
    desk = either_desk
    desk.take(noise(30, hours=-10) + burst("flood") + burst("strike", 4))
    assert desk.spiking("floods in California")["spiking"]
    assert not desk.spiking("floods in California", at="2024-03-14T08:05")["spiking"]
    assert desk.spiking("port strike") | {"lift": 0} == {
        "phrase": "port strike",
        "spiking": False,
        "documents": 4,
        "domains": 4,
        "lift": 0,
        "at": "2024-03-14T08:11:00+00:00",
    }


def test_a_spike_that_is_like_no_live_story_starts_its_own(desk):
    desk.clusterer = Clusterer(desk.store, replace(desk.settings, window=1))
    ended = desk.take(burst("flood", 9) + noise(2, hours=3))[0]
    tenth = article("strike", 9, hours=3)
    [aside] = desk.take([tenth | {"text": tenth["text"] + " It was the California flood."}])
    [spike] = desk.spikes()
    story = desk.story(spike["story_id"])
    assert story["id"] not in (ended, aside)
    assert (story["label"], story["documents"], story["breaking"]) == (spike["phrase"], 0, True)
    assert story["id"] in [row["id"] for row in desk.search(breaking=True)]
    assert desk.take([article("flood", 10, hours=3)]) == [story["id"]]


def test_spikes_count_only_the_documents_that_are_left(either_desk):
    desk, stream = either_desk, burst("flood", 14)
    story = desk.take(stream)[0]
    desk.delete([desk.keys[0], desk.keys[-1]])
    [spike] = [spike for spike in desk.spikes() if spike["phrase"] == "California flood"]
    assert (spike["documents"], spike["domains"]) == (12, 12)
    assert (spike["start"], spike["end"]) == (stream[1]["date"], stream[-2]["date"])
    last = max(spike["number"] for spike in desk.spikes())
    desk.delete(desk.keys[2:-1])
    assert (desk.spikes(), desk.story(story)["documents"], desk.story(story)["breaking"]) == ([], 1, False)
    desk.take(burst("strike"))
    assert desk.spikes()[0]["number"] == last + 1


def test_spikes_are_numbered_without_gaps_however_the_documents_come(either_desk):
    stream = burst("flood", 14) + burst("strike", hours=1)
    for part in (stream[:10], stream[10:12], stream[12:]):
        either_desk.take(part)
    spikes = either_desk.spikes()
    assert [spike["number"] for spike in spikes] == list(range(1, len(spikes) + 1)) != [1]
