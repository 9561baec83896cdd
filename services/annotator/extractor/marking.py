"""Sentences in, marks out."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ...core.gists import pack_gist
from ...core.marks import ACTOR_ROLES, ROLES, STATUSES, Mark, Words
from ...core.models import MODELS, open_graph
from .install import TOKENIZER, WEIGHTS
from .pieces import Cutter, Passage
from .weights import Array, describer_weights, finder_weights

FINDER, DESCRIBER, ADAPTERS = "finder.onnx", "describer.onnx", "adapters.safetensors"
WORTH_DESCRIBING = 0.6
"""The chance, from the first layers, at which a word is read for by the others."""
WORTH_KEEPING = 0.1
"""The chance, from all the layers, that a word names an act, whether or not that took place."""
MOST_TRIGGERS = 12
MOST_CODES, MOST_KINDS = 5, 3
REMEMBERED = 20_000
"""Sentences, since wire copy comes again and again."""
LONGEST_SENTENCE = 4_000


class Extractor:
    """Safe to share between threads. It reads each sentence alone, since rounding depends on the whole batch."""

    def __init__(self, encoder: Path, models: Path = MODELS) -> None:
        base, adapters = load_file(encoder / WEIGHTS), load_file(models / ADAPTERS)
        self._cutter = Cutter(encoder / TOKENIZER)
        self._finder = open_graph((models / FINDER).read_bytes(), finder_weights(base, adapters))
        self._describer = open_graph((models / DESCRIBER).read_bytes(), describer_weights(base, adapters))
        notes = self._describer.get_modelmeta().custom_metadata_map
        self._codes, self._kinds = json.loads(notes["codes"]), json.loads(notes["kinds"])
        self.mark = lru_cache(maxsize=REMEMBERED)(self._mark)

    def _mark(self, sentence: str) -> list[Mark]:
        passages = self._cutter.passages(sentence[:LONGEST_SENTENCE])
        return [mark for passage in passages for mark in self._marks(passage)]

    def _marks(self, passage: Passage) -> Iterator[Mark]:
        states, chances = self._finder.run(None, {"pieces": np.array([passage.pieces], dtype=np.int64)})
        firsts = np.array(passage.firsts, dtype=np.int64)
        chances = chances[0, firsts, 0]
        if chances.max() < WORTH_DESCRIBING:
            return
        words = sorted(w for w in np.argsort(-chances, kind="stable")[:MOST_TRIGGERS] if chances[w] >= WORTH_DESCRIBING)
        triggers = firsts[words, None]
        distances = np.arange(len(passage.pieces), dtype=np.int64) - triggers
        said = self._describer.run(None, {"states": states, "distances": distances, "triggers": triggers})
        for word, statuses, codes, flags, tags, kinds, gist in zip(words, *said, strict=True):
            if 1 - statuses[0] >= WORTH_KEEPING:
                roles, doubts = self._roles(passage, tags[firsts], kinds[firsts])
                yield Mark(
                    trigger=passage.spans[word],
                    first_chance=_short(chances[word]),
                    statuses=dict(zip(STATUSES, map(_short, statuses), strict=True)),
                    codes=_likeliest(self._codes, codes, MOST_CODES),
                    mutual=_short(flags[0]),
                    crime=_short(flags[1]),
                    roles=roles,
                    doubts=doubts,
                    gist=pack_gist(gist),
                )

    def _roles(self, passage: Passage, tags: Array, kinds: Array) -> tuple[dict[str, list[Words]], dict[str, float]]:
        """`tags` holds, for each word and role, the chances of being outside it, its first word and a later one."""
        inside = 1 - tags[:, :, 0]
        is_in = inside > 0.5
        roles: dict[str, list[Words]] = {}
        for column in np.flatnonzero(is_in.any(axis=0)):
            role = ROLES[column]
            roles[role] = [
                Words(
                    (passage.spans[first][0], passage.spans[stop - 1][1]),
                    _short(inside[first:stop, column].max()),
                    _likeliest(self._kinds, kinds[first:stop].mean(axis=0), MOST_KINDS) if role in ACTOR_ROLES else {},
                )
                for first, stop in _runs(np.flatnonzero(is_in[:, column]).tolist(), tags[:, column])
            ]
        left_out = np.where(is_in, 0, inside).max(axis=0)
        return roles, dict(zip(ACTOR_ROLES, map(_short, left_out), strict=False))


def _runs(words: list[int], tags: Array) -> list[list[int]]:
    """Neighbours are one phrase, unless the second is clearly a first word."""
    runs: list[list[int]] = []
    for word in words:
        if runs and runs[-1][1] == word and tags[word, 1] < 0.8:
            runs[-1][1] += 1
        else:
            runs.append([word, word + 1])
    return runs


def _likeliest(names: Sequence[str], chances: Array, most: int) -> dict[str, float]:
    return {names[at]: _short(chances[at]) for at in np.argsort(-chances, kind="stable")[:most] if chances[at] >= 0.01}


def _short(chance: float) -> float:
    return round(float(chance), 3)
