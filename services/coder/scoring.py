"""Small trained scorers. Each gives the chance that an option, described by named features, is the right one."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from ..core.models import MODELS, open_graph

FAR = 999
"""The value of a distance to something that is not there. The scorers were trained with it."""

Features = dict[str, float]
Option = TypeVar("Option")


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

    def best(self, options: Mapping[Option, Features]) -> tuple[Option, float]:
        """The likeliest option, the first of equals, with its chance."""
        chances = self.chances(list(options.values()))
        chance, option = max(zip(chances, options, strict=True), key=lambda pair: pair[0])
        return option, chance / max(sum(chances), 1)


@cache
def scorer(name: str) -> Scorer:
    return Scorer((MODELS / f"{name}.onnx").read_bytes())
