"""Whether the names, places and timelines on the pages of a day's largest stories are right, and the names find them.

The labels in `story_pages.jsonl` are a model's. Each line is for the story that has a certain article. A name is right
if it is a person or body that takes part, or a place where it happens or that is a party to it. A product, a fragment
or something in the background is wrong. Another story is right on the timeline if it is of the same matter.
"""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from benchmarks.common import ONE_DAY, print_table, read_articles
from benchmarks.story_streams import drain, queue, story_ids
from eventmill.api.pages.stories import CARDS
from eventmill.clusterer.stage import Clusterer
from eventmill.core.settings import load_settings
from eventmill.core.store.database import Store
from eventmill.query.stories import reading

LABELS = Path(__file__).with_suffix(".jsonl")
LARGEST = 20


def verdicts(connection: Connection, story_of: Mapping[str, int | None]) -> Iterator[tuple[str, object, bool | None]]:
    """The test, what it was put to, and the result, which is None for something with no label."""
    labels = {story_of[row["article"]]: row for row in map(json.loads, LABELS.read_text("utf-8").splitlines())}
    for story_id, _ in Counter(filter(None, story_of.values())).most_common(LARGEST):
        story = reading.story(connection, story_id)
        own: dict[str, Any] = labels.get(story_id, {"names": {}, "timeline": {}})
        for name in story["who"] + story["where"]:
            found = [row["id"] for row in reading.search(connection, name, limit=reading.MOST_FOUND)]
            yield "Names that are right", name, own["names"].get(name)
            yield "Names that find their story", name, story_id in found
            yield "Names that find it on the first page", name, story_id in found[:CARDS]
        belongs = {story_of[article]: is_right for article, is_right in own["timeline"].items()}
        for other in reading.saga(connection, story["saga_id"])["sub_stories"] if story["saga_id"] else ():
            if other["id"] != story_id:
                yield "Timeline entries that are right", other["label"], belongs.get(other["id"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(db=Path(folder, "day.db"))
        with Store(settings.db, create=True) as store:
            queue(store, settings, read_articles(ONE_DAY))
            drain(Clusterer(store, settings))
            story_of = story_ids(store)
            with store.read() as connection:
                found = list(verdicts(connection, story_of))
    rows = []
    for test in dict.fromkeys(test for test, _, _ in found):
        own = [(str(what), result) for name, what, result in found if name == test]
        failed, unlabelled = (", ".join(what for what, result in own if result is bad) for bad in (False, None))
        rows.append([test, f"{sum(bool(result) for _, result in own)} of {len(own)}", failed, unlabelled])
    print_table(["Test", "Passed", "Failed", "Not labelled"], rows)


if __name__ == "__main__":
    main()
