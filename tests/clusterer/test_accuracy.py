import re
from statistics import mean

import pytest

from benchmarks.common import read_articles
from benchmarks.story_streams import half, reordered, scores_of, thinned


@pytest.mark.parametrize(
    ("stream", "draw", "draws", "floor"),
    [("articles", reordered, 3, 0.93), ("articles", thinned, 5, 0.9), ("headlines", reordered, 1, 0.885)],
)
def test_the_held_out_half_of_labelled_streams(shared, stream, draw, draws, floor):
    labelled = half(read_articles(shared / "stories" / f"{stream}.jsonl.gz"), held_out=True)
    assert mean(scores_of(draw(labelled, seed))[0] for seed in range(draws)) >= floor


def test_a_day_of_general_news(desk, shared):
    records = read_articles(shared / "news" / "one-day.jsonl.gz")
    desk.take(records)
    for title, queries in (
        ("walmart.*(shoot|kill|dead)|(shoot|kill|dead).*walmart", ["Oklahoma shooting", "Duncan Walmart"]),
        ("(israel|west bank).*settlement", ["Pompeo settlements", "West Bank policy"]),
        ("chick-fil-a", ["Chick-fil-A donations"]),
    ):
        [story] = {desk.search(query)[0]["id"] for query in queries}
        fifteenth = [record for record in records if re.search(title, record["title"].lower())][14]
        assert desk.story(story, at=fifteenth["date"])["breaking"], queries
