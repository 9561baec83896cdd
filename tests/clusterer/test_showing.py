"""What a story shows of itself."""

import pytest

from eventmill.core.titles import without_site
from eventmill.query.filters import make_filters
from eventmill.query.stories import story_rows
from tests.clusterer.news import article, burst, noise

TEXT = """MOMBASA - Transport Minister Ada Okafor said that police in Mombasa had cleared the port. Okafor told \
Kenyan dockers to return, and Intel said that chips for Best Buy stores were held up in Hong Kong. \
One placard read “End The Due Process Hoax now”. The minister left Kenya on a transport."""


def test_who_and_where_are_actors_and_places(desk):
    digest = article("port", 9, title="Port cleared", text=f"{TEXT} Luis Ramos said that it snowed in Lima.")
    found = desk.take([*burst("port", 8, title="Port cleared", text=TEXT), digest])
    story = desk.story(found[0])
    assert (story["documents"], story["who"]) == (9, ["Ada Okafor", "Intel"])
    assert story["where"] == ["Mombasa", "Hong Kong", "Kenya"]


@pytest.mark.parametrize(
    ("ending", "outlet", "goes"),
    [
        (" | World | Daily Bugle", None, True),
        (" - The Valley Herald", None, True),
        (", Harbour Insider - Harbour Insider Kenya", "harbourinsider.co.ke", True),
        (" – The Docker", "thedocker.com", True),
        (" - UN", "reuters.com", False),
        (", says minister - and unions agree", "unions.org", False),
    ],
)
def test_a_label_loses_the_name_of_its_site(ending, outlet, goes):
    title = "Dockers end their strike at the port"
    assert without_site(title + ending, outlet) == title + ("" if goes else ending)


def test_a_story_has_one_range_of_dates_in_its_row_its_saga_and_the_filters(either_desk):
    desk, guest = either_desk, article("flood", 0, hours=17)
    guest |= {"title": "", "text": guest["text"][:230] + article("other", 0)["text"][:200]}
    story = desk.take([*burst("flood"), *noise(9), guest])[0]
    desk.take(burst("flood", hours=-7 * 24))
    row = desk.story(story)
    assert row["end"] == guest["date"]
    assert desk.saga(row["saga_id"])["end"] == row["end"]
    assert [one["id"] for one in story_rows(desk.store, "stories", make_filters(since="2024-03-15"))] == [story]


def test_day_only_dates_are_counted_by_the_day_among_exact_ones(desk):
    story = desk.take(burst("flood", 4, date="2024-03-14") + burst("flood", 3, hours=1))[0]
    assert desk.story(story)["curve"] == [{"time": "2024-03-14", "documents": 7}]


def test_cited_outlets_products_capitals_and_passing_places_are_left_out(desk):
    text = (
        "Engineer Sean O'Neill said that trains in Kisumu had stopped, the Lakeside Courier reported. O'Neill told "
        "the New York Times that the Railmaster was delayed and that the Railmaster has no brakes. Moscow said that "
        "it would send parts."
    )
    aside = f"{text} {'It will take a very long time to mend. ' * 3}The same thing happened in Portugal."
    found = desk.take([*burst("rail", 6, title="Trains stop", text=text), *burst("rail", 2, 1, title="", text=aside)])
    story = desk.story(found[0])
    assert (story["documents"], story["who"], story["where"]) == (8, ["Sean O'Neill"], ["Kisumu"])
