"""Finds stories by their key terms, in about 300 bytes a story.

The latest changes are in dictionaries, and are folded into sorted arrays in bulk. Scores are whole numbers, so a story
scores the same in either.
"""

import heapq
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.profile import UNIT
from ..core.story_records import Story

MOST_RECENT = 1_000

Shares = Mapping[str, int]
Scored = tuple[float, int]
"""A score and a story's id."""


class Entry(NamedTuple):
    start: float
    end: float
    shares: Shares


class Search(NamedTuple):
    shares: Shares
    least: float
    since: float
    until: float


class Index:
    def __init__(self) -> None:
        self._recent: dict[int, Entry] = {}
        self._postings: dict[str, dict[int, int]] = {}
        self._folded = Folded()

    def __len__(self) -> int:
        """A story that has changed since it was folded counts twice."""
        return len(self._recent) + len(self._folded.ids)

    def put(self, story: Story, shares: Shares) -> None:
        if old := self._recent.get(story.id):
            for term in old.shares.keys() - shares.keys():
                del self._postings[term][story.id]
        self._recent[story.id] = Entry(story.start, story.end, shares)
        for term, share in shares.items():
            self._postings.setdefault(term, {})[story.id] = share
        if len(self._recent) >= MOST_RECENT:
            self._fold()

    def likeliest(self, shares: Shares, least: float, since: float, until: float, most: int) -> list[int]:
        """Of the stories that touch a period, the most similar over key terms alone, and of equals the newest."""
        search = Search(shares, least * UNIT**2, since, until)
        unchanged = (scored for scored in self._folded.best_first(search) if scored[1] not in self._recent)
        best = heapq.nlargest(most, [*self._among_recent(search), *islice(unchanged, most)])
        return [story_id for _, story_id in best]

    def keep(self, periods: Collection[int], length: float) -> list[int]:
        """Drop the stories that touch none of these numbered periods, and return their ids."""
        self._fold()
        folded, wanted = self._folded, np.array(sorted(periods))
        kept = wanted.searchsorted(folded.starts // length) < wanted.searchsorted(folded.ends // length, "right")
        dropped: list[int] = folded.ids[~kept].tolist()
        folded.keep(kept)
        return dropped

    def _among_recent(self, search: Search) -> Iterator[Scored]:
        scores: dict[int, int] = {}
        so_far = scores.get
        for term in search.shares.keys() & self._postings.keys():
            share = search.shares[term]
            for story_id, own in self._postings[term].items():
                scores[story_id] = so_far(story_id, 0) + share * own
        _, least, since, until = search
        for story_id, score in scores.items():
            if score >= least and (entry := self._recent[story_id]).end >= since and entry.start <= until:
                yield score, story_id

    def _fold(self) -> None:
        if self._recent:
            self._folded.keep(~np.isin(self._folded.ids, list(self._recent)))
            self._folded.add(self._recent)
            self._recent, self._postings = {}, {}


class Folded:
    """A row for each story, and for each of its key terms a posting. Those are sorted by the term's 64-bit hash."""

    def __init__(self) -> None:
        self.ids, self.starts, self.ends = np.empty(0, np.int64), np.empty(0), np.empty(0)
        self._terms, self._rows, self._shares = np.empty(0, np.int64), np.empty(0, np.int32), np.empty(0, np.uint16)

    def add(self, entries: Mapping[int, Entry]) -> None:
        starts, ends, shares = zip(*entries.values(), strict=True)
        terms = np.fromiter(map(hash, chain.from_iterable(shares)), np.int64)
        rows = (len(self.ids) + np.arange(len(entries))).repeat(list(map(len, shares)))
        values = np.fromiter(chain.from_iterable(own.values() for own in shares), np.uint16)
        order = terms.argsort()
        places = self._terms.searchsorted(terms[order])
        self._terms = np.insert(self._terms, places, terms[order])
        self._rows = np.insert(self._rows, places, rows[order])
        self._shares = np.insert(self._shares, places, values[order])
        self.ids = np.append(self.ids, list(entries))
        self.starts, self.ends = np.append(self.starts, starts), np.append(self.ends, ends)

    def keep(self, kept: NDArray[np.bool_]) -> None:
        self.ids, self.starts, self.ends = self.ids[kept], self.starts[kept], self.ends[kept]
        left = kept[self._rows]
        self._terms, self._shares = self._terms[left], self._shares[left]
        self._rows = (kept.cumsum(dtype=np.int32) - 1)[self._rows[left]]

    def best_first(self, search: Search) -> Iterator[Scored]:
        if not len(self.ids) or not search.shares:
            return
        scores = self._scores(search.shares)
        rows = (scores >= search.least).nonzero()[0]
        if len(rows):
            rows = rows[(self.ends[rows] >= search.since) & (self.starts[rows] <= search.until)]
            rows = rows[np.lexsort((self.ids[rows], scores[rows]))[::-1]]
            yield from zip(scores[rows].tolist(), self.ids[rows].tolist(), strict=True)

    def _scores(self, shares: Shares) -> NDArray[np.intp]:
        terms = np.fromiter(map(hash, shares), np.int64, len(shares))
        ends = self._terms.searchsorted(terms, "right")
        counts = ends - self._terms.searchsorted(terms)
        so_far = counts.cumsum()
        postings = (ends - so_far).repeat(counts) + np.arange(so_far[-1])
        asked = np.fromiter(shares.values(), np.float64, len(shares)).repeat(counts)
        return np.bincount(self._rows[postings], asked * self._shares[postings])
