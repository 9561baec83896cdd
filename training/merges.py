"""Trains the comparison of happenings across articles, and scores the merging that it gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from eventmill.coder.coding import Coded
from eventmill.coder.likeness import share
from eventmill.coder.merging.comparing import compare, parent_of, shortlist
from eventmill.coder.merging.profiles import Profile
from eventmill.coder.scoring import Scorer

from .material import Example
from .parts import story_of
from .truth import Row, Truth

UNRELATED = 0.12
"""Articles of different stories whose leads are less alike than this are taken to share no happening."""


class Named(NamedTuple):
    """A happening that the coder found, and the labelled one that it is."""

    profile: Profile
    batch: str
    story: str
    name: str | None


def named_happenings(coded: Iterable[tuple[Example, Coded]]) -> list[Named]:
    found = []
    for example, (reports, profiles, _) in coded:
        truth, labels = Truth(example), example.labels
        for profile in profiles:
            name = truth.name_of([report for report in reports if report.event_id == profile.id])
            found.append(Named(profile, labels.batch, story_of(labels.article), name))
    return sorted(found, key=lambda one: one.profile.position)


def merge_rows(happenings: Sequence[Named]) -> Iterator[Row]:
    """The pairs that merging would score, where it is known whether they are one happening."""
    for block in _blocks(happenings):
        profiles, by_id = [one.profile for one in block], {one.profile.id: one for one in block}
        for at, later in enumerate(block):
            for earlier in (by_id[profile.id] for profile in shortlist(later.profile, profiles[:at])):
                if later.batch == earlier.batch and later.name and earlier.name:
                    yield compare(later.profile, earlier.profile), later.name == earlier.name
                elif later.story != earlier.story and share(later.profile.story, earlier.profile.story) < UNRELATED:
                    yield compare(later.profile, earlier.profile), False


def merging_figures(happenings: Sequence[Named], scorer: Scorer) -> dict[str, float]:
    """Over pairs of labelled happenings from different articles that were labelled together."""
    events: dict[str, str] = {}
    for block in _blocks(happenings):
        profiles = [one.profile for one in block]
        for at, profile in enumerate(profiles):
            parent = parent_of(profile, profiles[:at], scorer)
            events[profile.id] = events[parent.id] if parent else profile.id
    batches = defaultdict(list)
    for one in happenings:
        if one.name:
            batches[one.batch].append(one)
    pairs = [
        (a.name == b.name, events[a.profile.id] == events[b.profile.id])
        for batch in batches.values()
        for a, b in combinations(batch, 2)
        if a.profile.key != b.profile.key
    ]
    right, same, merged = sum(map(all, pairs)), sum(one for one, _ in pairs), sum(one for _, one in pairs)
    figures = {
        "precision": right / max(merged, 1),
        "recall": right / max(same, 1),
        "f1": 2 * right / max(same + merged, 1),
    }
    return {"pairs": same, **{name: round(value, 3) for name, value in figures.items()}}


def _blocks(happenings: Sequence[Named]) -> Iterable[list[Named]]:
    blocks = defaultdict(list)
    for one in happenings:
        blocks[one.profile.block].append(one)
    return blocks.values()


def in_shared_stories(examples: Sequence[Example]) -> list[Example]:
    """The whole articles that were labelled together with another of their story."""
    keys = [(labels.batch, story_of(labels.article)) for _, labels in examples]
    counts = Counter(keys)
    return [example for example, key in zip(examples, keys, strict=True) if counts[key] > 1]
