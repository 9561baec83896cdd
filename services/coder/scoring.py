"""Small trained scorers. Each gives the chance that an option, described by named features, is the right one."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import TypeVar

import numpy as np

from ..core.models import MODELS, open_graph

FAR = 999
"""The value of a distance to something that is not there. The scorers were trained with it."""
AT_ONCE = 200

Features = dict[str, float]
Key = TypeVar("Key")
Option = TypeVar("Option")
Choices = Iterable[tuple[Key, Mapping[Option, Features]]]
"""Each thing for which a choice is made, with its options."""


class Scorer:
    """Boosted trees, as ONNX."""

    def __init__(self, graph: bytes) -> None:
        self._graph = open_graph(graph)
        self._names = json.loads(self._graph.get_modelmeta().custom_metadata_map["features"])

    def chances(self, rows: Sequence[Features]) -> list[float]:
        if not rows:
            return []
        if list(rows[0]) != self._names:
            raise ValueError("The features are not those that the scorer was trained on. Run `python -m training`.")
        table = np.array([list(row.values()) for row in rows], dtype=np.float32)
        chances: list[float] = self._graph.run(None, {"features": table})[0].ravel().tolist()
        return chances

    def weigh(self, choices: Choices[Key, Option]) -> Iterator[tuple[Key, dict[Option, float]]]:
        """The chance of each option of each choice. Many are scored in one call, which is quicker."""
        left = iter(choices)
        while some := list(islice(left, AT_ONCE)):
            chances = iter(self.chances([row for _, options in some for row in options.values()]))
            yield from ((key, dict(zip(options, chances, strict=False))) for key, options in some)

    def best(self, choices: Choices[Key, Option]) -> Iterator[tuple[Key, Option, float]]:
        """Each choice's likeliest option, the first of equals, with its chance."""
        for key, chances in self.weigh(choices):
            option = max(chances, key=chances.__getitem__)
            yield key, option, chances[option] / max(sum(chances.values()), 1)


@cache
def scorer(name: str) -> Scorer:
    return Scorer((MODELS / f"{name}.onnx").read_bytes())
