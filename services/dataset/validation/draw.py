"""A stratified random sample that no order of reading can change."""

from bisect import insort
from collections import Counter, defaultdict
from hashlib import blake2b
from itertools import count
from typing import Any

from .sheet import stratum_label


class Draw:
    """Keeps the items whose names have the lowest hashes."""

    def __init__(self, seed: int, wanted: int) -> None:
        self._seed, self._wanted = seed, wanted
        self._sizes: Counter[str] = Counter()
        self._kept: dict[str, list[tuple[bytes, Any]]] = defaultdict(list)

    def offer(self, stratum: str, name: str, item: Any) -> None:
        self._sizes[stratum] += 1
        lot = blake2b(f"{self._seed} {name}".encode(), digest_size=16).digest()
        kept = self._kept[stratum]
        if len(kept) < self._wanted or (kept and lot < kept[-1][0]):
            insort(kept, (lot, item))
            del kept[self._wanted :]

    def take(self) -> dict[Any, str]:
        """Items with their strata's labels, shuffled. As many from each: what a small one lacks, the others make up."""
        taken: list[tuple[bytes, Any, str]] = []
        smallest_first = sorted(self._sizes, key=lambda stratum: (self._sizes[stratum], stratum))
        for left, stratum in zip(count(len(smallest_first), -1), smallest_first):
            share = self._kept[stratum][: (self._wanted - len(taken)) // left]
            taken += [(lot[8:], item, stratum_label(stratum, self._sizes[stratum])) for lot, item in share]
        return {item: label for _, item, label in sorted(taken)}
