"""Brings documents to the clusterer without the parser or the coder, for its tests and its benchmark."""

import random
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import insert, select, update

from eventmill.annotator.features import extract_features
from eventmill.clusterer.stage import Clusterer
from eventmill.core.records import Article, Document, State
from eventmill.core.settings import Settings, load_settings
from eventmill.core.store.database import Store
from eventmill.core.store.documents import add_documents
from eventmill.core.store.schema import annotations, documents, progress
from eventmill.formats.document import make_document

Records = Sequence[dict[str, Any]]

THIN = 4


def queue(store: Store, settings: Settings, records: Records, *, live: bool = False) -> list[str]:
    """Store the records as coded documents that wait for their stories, and return their keys."""
    batch = [make_document(record, settings) for record in records]
    queue_annotated(store, batch, [extract_features(Article(document, [])) for document in batch], live=live)
    return [document.key for document in batch]


def queue_annotated(store: Store, batch: Sequence[Document], features: Sequence[bytes], *, live: bool = False) -> None:
    by_key = {document.key: packed for document, packed in zip(batch, features, strict=True)}
    with store.write() as connection:
        add_documents(connection, batch, live=live)
        added = progress.c.state.in_([State.STORED, State.NEW])
        numbers = connection.execute(select(progress.c.document, progress.c.key).where(added)).all()
        connection.execute(insert(annotations), [{"document": n, "features": by_key[key]} for n, key in numbers])
        connection.execute(update(progress).where(added).values(state=State.CODED))


def drain(clusterer: Clusterer) -> None:
    while clusterer.advance().documents:
        pass


def story_ids(store: Store) -> dict[str, int | None]:
    """Each document's story, by the document's own id."""
    with store.read() as connection:
        return {
            row.id: row.story_id
            for row in connection.execute(select(documents.c.id, progress.c.story_id).join(progress))
        }


def reordered(labelled: Records, seed: int) -> Records:
    """With other ids, and so other keys, which decide the order among documents of one date."""
    return [record | {"id": f"{record['id']}-{seed}"} for record in labelled]


def half(labelled: Records, *, held_out: bool) -> Records:
    """Half of the stories, by a hash of their labels. Settings are chosen on those that are not held out."""
    return [record for record in labelled if zlib.crc32(str(record["story"]).encode()) % 2 == held_out]


def thinned(labelled: Records, seed: int) -> Records:
    """A few documents of each story, in another order."""
    by_story, chance = defaultdict(list), random.Random(seed)
    for record in labelled:
        by_story[record["story"]].append(record["id"])
    kept = {id for ids in by_story.values() for id in chance.sample(ids, min(len(ids), THIN))}
    return reordered([record for record in labelled if record["id"] in kept], seed)


def scores_of(labelled: Records) -> tuple[float, float, float]:
    """With the default settings, in a database of its own."""
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(db=Path(folder, "labelled.db"))
        with Store(settings.db, create=True) as store:
            return b_cubed(store, settings, labelled)


def b_cubed(store: Store, settings: Settings, labelled: Records) -> tuple[float, float, float]:
    """Cluster a labelled stream. Its first third is a warm-up; returns F1, precision and recall over the rest."""
    queue(store, settings, labelled)
    drain(Clusterer(store, settings))
    return scored(labelled, story_ids(store))


def scored(labelled: Records, found: Mapping[str, int | None]) -> tuple[float, float, float]:
    pairs = [(record["story"], found[record["id"]]) for record in labelled[len(labelled) // 3 :]]
    true_sizes, found_sizes = (Counter(side) for side in zip(*pairs, strict=True))
    overlaps = Counter(pairs).items()
    precision = sum(count**2 / found_sizes[story] for (_, story), count in overlaps) / len(pairs)
    recall = sum(count**2 / true_sizes[label] for (label, _), count in overlaps) / len(pairs)
    return 2 * precision * recall / (precision + recall), precision, recall
