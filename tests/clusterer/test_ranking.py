"""Which stories are listed, and in what order."""

import pytest

from eventmill.query.filters import FilterError, make_filters
from eventmill.query.stories import story_page, story_rows
from tests.clusterer.news import article, burst, noise

KENYA = {"place": "Mombasa", "place_region": "Mombasa", "place_country": "KEN"}


def ids(rows):
    return [row["id"] for row in rows]


def test_a_deadly_attack_in_five_outlets_outranks_a_larger_story_of_no_events(either_desk):
    desk, attack, murder = either_desk, burst("attack", 5), burst("murder", 3)
    found = desk.take(burst("concert", 9) + attack + murder)
    assert ids(desk.search()) == [found[0], found[9], found[14]]
    desk.report(attack, "a1", killed=24)
    desk.report(murder, "a2", killed=1, crime=True)
    assert ids(desk.search()) == [found[9], found[0], found[14]]
    assert ids(desk.search(topic="politics")) == ids(desk.search(min_killed=2)) == [found[9]]


def test_an_old_toll_adds_nothing(desk):
    memorial = burst("memorial", 5)
    found = desk.take(burst("concert", 9) + memorial)
    desk.report(memorial, "a1", killed=800_000, date="1994-04-07")
    assert ids(desk.search()) == [found[0], found[9]]


def test_a_story_that_has_just_broken_passes_larger_ones_that_are_still_breaking(desk):
    desk.take(noise(60, hours=-2) + burst("flood", 20) + burst("election", 20))
    new = desk.take(burst("strike", 12, hours=4))[0]
    assert [(row["id"] == new, row["breaking"]) for row in desk.search(limit=2)] == [(True, True), (False, True)]


def test_pages_give_every_story_once_with_the_old_and_the_undated_last(either_desk):
    desk = either_desk
    odd = [article("old", 0, hours=-100), article("future", 0, date="2099-01-01"), article("undated", 0, date=None)]
    found = desk.take(noise(7) + odd)
    pages = [desk.search_page(limit=4, offset=offset, count=True) for offset in (0, 4, 8)]
    assert [(page.total, page.cursor) for page in pages] == [(10, "4"), (10, "8"), (10, None)]
    assert [id for page in pages for id in ids(page.items)] == found[6::-1] + found[7:]


def test_a_story_passes_a_place_only_if_it_is_about_it(either_desk):
    desk, strike, attack = either_desk, burst("strike"), burst("attack", 3)
    found = desk.take(strike + attack)
    desk.report(strike[1:], "a1", **KENYA)
    desk.report([strike[0], *attack], "a2")
    for filters, wanted in (({"region": "Sahel"}, found[-1]), ({"place": "Mombasa"}, found[0])):
        asked = make_filters(**filters)
        listed = story_page(desk.store, "stories", asked).items
        assert ids(desk.search(**filters)) == ids(story_rows(desk.store, "stories", asked)) == ids(listed) == [wanted]
    assert list(story_rows(desk.store, "spikes", make_filters(region="Sahel"))) == []
    assert [place["place"] for place in desk.story(found[0])["places"]] == ["Mombasa"]
    with pytest.raises(FilterError, match="no region"):
        desk.search(region="Atlantis")


def test_a_story_in_another_language_is_about_the_countries_that_it_leads_with(either_desk):
    text = "Des soldats sont morts dans une attaque. " + "Le bilan reste incertain. " * 25 + "Le Kenya se tait."
    [story] = either_desk.take([article("attaque", 0, title="Attaque au Mali", text=text, language="fr")])
    assert ids(either_desk.search(region="Sahel", topic="politics")) == ids(either_desk.search("mort")) == [story]
    assert either_desk.search(place="Kenya") == []
    assert either_desk.story(story)["where"] == ["Mali"]


def test_a_name_deep_in_one_article_finds_its_story_after_the_story_that_is_about_it(either_desk):
    desk, flood = either_desk, burst("flood")
    flood[3]["text"] += " It rained." * 300 + " Marta Visser sent help."
    found = desk.take(flood + burst("strike", 4))
    assert ids(desk.search("Marta Visser")) == [found[-1], found[0]]
    page = desk.search_page("Marta Visser", limit=1, offset=1)
    assert (ids(page.items), page.total, page.cursor) == ([found[0]], 2, None)
