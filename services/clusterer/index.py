"""Finds stories by their key terms.

Each version of a story gets a new row, and the rows that are outdated are swept out in bulk. Scores are whole numbers,
so no sweep changes one.
"""

from array import array
from collections import defaultdict
from collections.abc import Collection
from functools import partial

import numpy as np

from ..core.profile import KEY_TERMS, UNIT
from .records import LiveStory
from .vectors import Vector

LEAST_SWEPT = 1_000
SHARE_BITS = 16
"""A posting is one number: a row, and in its lowest bits the term's share of that story."""


class Index:
    def __init__(self) -> None:
        self._row_of: dict[int, int] = {}
        self._ids, self._starts, self._ends = array("q"), array("d"), array("d")
        """By row. An outdated one ends before all time."""
        self._postings: dict[int, array[int]] = defaultdict(partial(array, "q"))

    def __len__(self) -> int:
        return len(self._row_of)

    def put(self, story: LiveStory) -> None:
        if story.id in self._row_of:
            self._ends[self._row_of[story.id]] = -np.inf
        row = self._row_of[story.id] = len(self._ids)
        self._ids.append(story.id)
        self._starts.append(story.start)
        self._ends.append(story.end)
        postings = story.vector.shares[:KEY_TERMS] + (row << SHARE_BITS)
        for term, posting in zip(story.vector.key_terms(), postings.tolist(), strict=True):
            self._postings[term].append(posting)
        self._sweep_if_due()

    def likeliest(self, asked: Vector, least: float, since: float, until: float, most: int) -> list[int]:
        """Of the stories that touch a period, the most similar over key terms alone, and of equals the newest."""
        lists = [self._postings.get(term, b"") for term in asked.key_terms()]
        postings = np.frombuffer(b"".join(lists), np.int64)
        if not len(postings):
            return []
        products = (postings & (1 << SHARE_BITS) - 1) * asked.weights[:KEY_TERMS].repeat(list(map(len, lists)))
        scores = np.bincount(postings >> SHARE_BITS, products)
        rows = (scores >= least * UNIT**2).nonzero()[0]
        if not len(rows):
            return []
        rows = rows[(np.frombuffer(self._ends)[rows] >= since) & (np.frombuffer(self._starts)[rows] <= until)]
        ids = np.frombuffer(self._ids, np.int64)[rows]
        best: list[int] = ids[np.lexsort((ids, scores[rows]))[: -most - 1 : -1]].tolist()
        return best

    def keep(self, periods: Collection[int], length: float) -> list[int]:
        """Drop the stories that touch none of these numbered periods, and return their ids."""
        wanted = np.array(sorted(periods))
        first, last = np.floor(np.array(self._starts) / length), np.floor(np.array(self._ends) / length)
        rows = ((wanted.searchsorted(first) >= wanted.searchsorted(last, "right")) & (last > -np.inf)).nonzero()[0]
        dropped = [self._ids[row] for row in rows.tolist()]
        for story_id in dropped:
            self._ends[self._row_of.pop(story_id)] = -np.inf
        self._sweep_if_due()
        return dropped

    def _sweep_if_due(self) -> None:
        if len(self._ids) < 2 * len(self) + LEAST_SWEPT:
            return
        kept = np.array(self._ends) > -np.inf
        self._ids = array("q", np.asarray(self._ids)[kept].tobytes())
        self._starts, self._ends = (array("d", np.asarray(own)[kept].tobytes()) for own in (self._starts, self._ends))
        self._row_of = {story_id: row for row, story_id in enumerate(self._ids)}
        terms, lists = list(self._postings), list(self._postings.values())
        postings = np.frombuffer(b"".join(lists), np.int64)
        rows = postings >> SHARE_BITS
        is_left = kept[rows]
        left = array("q", (postings - ((~kept).cumsum()[rows] << SHARE_BITS))[is_left].tobytes())
        ends = is_left.cumsum()[np.fromiter(map(len, lists), np.int64).cumsum() - 1].tolist()
        spans = zip(terms, [0, *ends], ends, strict=False)
        self._postings.clear()
        self._postings.update({term: left[start:end] for term, start, end in spans if start < end})
