import csv
import io
import itertools

import pytest
from sqlalchemy import case, update

from eventmill.core.store.database import Store
from eventmill.core.store.story_tables import stories
from eventmill.query.filters import MOST_VALUES, make_filters
from eventmill.query.reading import rows
from tests.reports import add_document, make_report


@pytest.fixture
def get(client_of, processed):
    client = client_of(processed)
    return lambda path: client.get(path if "://" in path else f"/api/v1/{path}")


@pytest.mark.parametrize(
    "path", ["documents?", "reports?country=PER", "events?", "stories?", "spikes?", "panel?country=PER"]
)
def test_next_links_and_the_download_each_give_the_whole_list(get, path):
    pages = [get(f"{path}&limit=9").json]
    while pages[-1]["next"]:
        pages.append(get(pages[-1]["next"]).json)
    items = [item for page in pages for item in page["items"]]
    assert len(items) == len(set(map(repr, items))) == pages[0]["total"] > 0
    download = list(csv.DictReader(io.StringIO(get(f"{path}&format=csv").data.decode("utf-8-sig"))))
    assert (len(download), list(download[0])) == (len(items), list(items[0]))


def test_rest_gives_the_rows_that_python_gives(get, processed):
    wanted = list(rows(processed, "events", make_filters(country="PER", quad_class=[1, 3], since="2024-02")))
    assert get("events?country=per&quad_class=1&quad_class=3&since=2024-02").json["items"] == wanted[::-1] != []
    assert get(f"events/{wanted[0]['id']}").json == wanted[0]


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("events?since=2024-13", "since"),
        ("events?since=2024&since=2023", "since"),
        ("events?source=Nobody&format=csv", "source"),
        ("panel?by=all&country_codes=gw", "country_codes"),
        ("events?contry=KEN", "contry"),
        ("reports?limit=0", "limit"),
        ("documents?cursor=nonsense", "cursor"),
        ("panel?by=planet", "by"),
        ("stories?q=x&at=soon", "at"),
        ("stories/1/new?since=soon", "since"),
        ("stories/x", "id"),
        ("timeline?q=x&at=2024", "at"),
    ],
)
def test_an_error_names_its_field(get, path, field):
    response = get(path)
    assert (response.status_code, response.mimetype, response.json["field"]) == (422, "application/problem+json", field)


def test_a_story_is_found_and_says_what_is_new(get):
    found = get("stories?q=Mombasa strike").json["items"][0]
    story = get(f"stories/{found['id']}").json
    assert story["breaking"]
    assert "Mombasa" in story["where"]
    earlier = sorted(article["version"] for article in story["articles"])[-3]
    assert get(f"stories/{found['id']}?version={earlier}").json["documents"] == story["documents"] - 2
    assert len(get(f"stories/{found['id']}/new?since={earlier}").json["articles"]) == 2
    assert found["id"] in [other["id"] for other in get(f"timeline?like_story={found['id']}").json["items"]]
    assert get("spiking?phrase=Mombasa").json["spiking"]


@pytest.mark.parametrize(
    "query", ["stories?country=PER", "stories?quad_class=4&since=2024-03", "spikes?language=en&root=17&state=done"]
)
def test_stories_are_the_same_when_too_many_match_to_be_gathered(get, query, monkeypatch):
    gathered = get(query).json
    for module in ("paging", "stories.listing"):
        monkeypatch.setattr(f"eventmill.query.{module}.COUNTED", 0)
    assert get(f"{query}&count=true").json == gathered
    assert gathered["total"] > 0


def test_a_saga_holds_its_stories(client_of, processed_db):
    with Store(processed_db) as store:
        with store.write() as connection:
            connection.execute(update(stories).values(saga_id=case((stories.c.id <= 3, 1))))
        (saga,) = client_of(store).get("/api/v1/sagas?story=2").json["items"]
        whole = client_of(store).get("/api/v1/sagas/1").json
    assert saga["stories"] == len(whole["sub_stories"]) == 3


def test_filters_narrow_stories_spikes_and_searches(get):
    (story,) = get("stories?place=Mombasa&since=2024-03-14&until=2024-03-14").json["items"]
    assert {spike["story_id"] for spike in get("spikes?place=Mombasa").json["items"]} == {story["id"]}
    assert [found["id"] for found in get("stories?q=Mombasa OR Ecuador&place=Mombasa").json["items"]] == [story["id"]]
    assert get("stories?place=Mombasa&until=2024-03-13").json["total"] == 0


@pytest.mark.parametrize("operators", ['"', "*", "%25", "NEAR(a b)", "a:* %26 !b", "' OR 1=1 --", "\\", "%00"])
def test_search_operators_are_only_text(get, operators):
    assert get(f"stories?q=zzz {operators}").json["items"] == []
    assert get(f"documents?outlet=zzz {operators.replace('%00', '')}").json["total"] == 0


def test_the_most_values_that_filters_take_do_not_break_a_query(get):
    roles = itertools.product(["ZUL", "YOR", "TTS", "TMH", "TIR", "TIB", "TAT", "TAM"], repeat=3)
    many = ",".join("~" + "".join(role) for role in list(roles)[:MOST_VALUES])
    fields = "&".join(f"meta=field{number}=1" for number in range(MOST_VALUES))
    for query in (f"documents?role={'ZUL,' * (MOST_VALUES - 1)}", f"stories?actor={many}", f"events?{fields}"):
        assert get(query).json["total"] == 0


def test_a_region_is_defined_used_and_removed(client_of, empty):
    client = client_of(empty)
    add_document(empty, "key", [make_report()])
    assert client.post("/api/v1/regions", json={"name": "A/B", "countries": ["Mali"]}).json["countries"] == ["MLI"]
    [event] = client.get("/api/v1/events?region=A/B&country_codes=gw&crime=false").json["items"]
    assert event["place_country_gw"] == 432
    assert client.delete("/api/v1/regions/A/B").status_code == 204
    assert client.get("/api/v1/events?region=A/B").json["field"] == "region"


def test_the_example_on_the_api_page_gives_reports(client_of, empty):
    client = client_of(empty)
    example = client.get("/api/v1/openapi.json").json["components"]["schemas"]["Text"]["example"]
    assert client.post("/api/v1/code", json=example).json["reports"]


def test_a_text_is_coded_at_once_and_not_stored(client_of, empty):
    client = client_of(empty)
    answer = client.post(
        "/api/v1/code", json={"text": "Kenya accused Somalia on Monday. It rained.", "date": "2024-03-14"}
    )
    (report,) = answer.json["reports"]
    assert [report[name] for name in ("source", "root", "target", "date")] == ["KEN", "11", "SOM", "2024-03-11"]
    assert answer.json["sentences"][1]["reason"]
    assert client.get("/api/v1/documents").json["total"] == 0
    assert client.post("/api/v1/code", json={"text": "Hello.", "date": "soon"}).json["field"] == "date"
    assert client.post("/api/v1/code", json={"text": "a" * 100_001}).status_code == 413
