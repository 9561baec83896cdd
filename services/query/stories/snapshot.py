"""A story, or a part of one, worked out from its lines in the log."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from sqlalchemy import Connection

from ...core.features import READ_CHARACTERS, Features
from ...core.profile import Profile
from ...core.records import Document
from ...core.store.documents import load_documents
from ...core.store.schema import documents
from ...core.store.stories import AsOf, Condition, Row
from ...core.store.story_log import load_members
from ...core.store.story_tables import members
from ...core.story_records import Counts, Member
from ...core.terms import tokens, vocabulary
from .names import Names

QUOTED = 20
SALIENT = 15


class Snapshot:
    def __init__(self, connection: Connection, row: Row, as_of: AsOf, *only: Condition) -> None:
        self.connection, self.row, self.as_of = connection, row, as_of
        self.conditions = [members.c.story_id == row["id"], *as_of.of_members(), *only]
        self.vocabulary = vocabulary(row["language"])

    @cached_property
    def members(self) -> list[Member]:
        return list(load_members(self.connection, *self.conditions))

    @cached_property
    def profile(self) -> Profile:
        sums: Counter[str] = Counter()
        for features, counts in self._unpacked:
            sums.update(counts.weigh(features).weights)
        return Profile.of(sums)

    @cached_property
    def typical(self) -> list[Document]:
        """The few documents that stand best for it, the best first."""
        best = [member.document for member in sorted(self.members, key=lambda member: -member.typicality)[:QUOTED]]
        found = {
            stored.number: stored.document for stored in load_documents(self.connection, documents.c.number.in_(best))
        }
        return [found[number] for number in best if number in found]

    @cached_property
    def names(self) -> Names:
        return Names(self.typical, self.vocabulary)

    @cached_property
    def terms(self) -> list[Row]:
        """Each is shown as the word that the articles use most for it."""
        written = Counter(
            token for one in self.typical for token in tokens(f"{one.title} {one.text[:READ_CHARACTERS]}")
        )
        words = {self.vocabulary[token]: token for token, _ in reversed(written.most_common())}
        seen = [
            pair
            for features, counts in self._unpacked
            for pair in zip(features.terms, counts.in_documents, strict=False)
        ]
        return self._salient(seen, {term: words[term] for term in self.profile.weights if term in words})

    @cached_property
    def entities(self) -> list[Row]:
        seen = [
            (name, count)
            for features, counts in self._unpacked
            for (_, name), count in zip(features.names(), counts.with_entity, strict=False)
        ]
        commonest = [name for name, _ in Counter(name for name, _ in seen).most_common(2 * SALIENT)]
        return self._salient(seen, {name: name for name in _without_short_forms(commonest)})

    @cached_property
    def _unpacked(self) -> list[tuple[Features, Counts]]:
        return [member.unpack() for member in self.members]

    def _salient(self, seen: Sequence[tuple[str, int]], shown: Mapping[str, str]) -> list[Row]:
        """`seen` has a pair for each use in a document: the thing, and the earlier documents that had it too."""
        in_story, before = Counter(thing for thing, _ in seen), dict(seen)
        rows = []
        for thing in list(shown)[:SALIENT]:
            in_all = max(before[thing] + 1, in_story[thing])
            everything = max(self._unpacked[-1][1].documents + 1, len(self.members))
            lift = (in_story[thing] / len(self.members)) / (in_all / everything)
            rows.append({"term": shown[thing], "lift": round(lift, 1), "in_story": in_story[thing], "in_all": in_all})
        return rows


def _without_short_forms(names: Sequence[str]) -> Iterable[str]:
    """Of "Pompeo", "Mike Pompeo" and "State Mike Pompeo", the commonest."""
    return (
        name
        for index, name in enumerate(names)
        if not any(f" {name}".endswith(f" {other}") or other.endswith(f" {name}") for other in names[:index])
    )
