"""Adds eventmill's trained changes to the fetched encoder's weights, and rounds them for speed."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = Mapping[str, Array]

WIDTH, HEADS = 384, 12
LAYERS = 5
"""The encoder's sixth serves its own task, of comparing whole sentences, and is left out."""
FINDING_LAYERS = 2
"""These read a sentence once. The others read it again for each word that may name an act."""
REACH = 24
"""Pieces. Beyond this, all distances from an act's word are alike."""
LINEARS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
"""The linear parts of a layer, each with the encoder's names for what it stacks."""
LARGEST = 63
"""Seven bits, because with eight the sums overflow on processors that lack VNNI."""


def base_linear(base: Arrays, layer: int, name: str) -> tuple[Array, Array]:
    """The encoder's own weight and bias."""
    stacked = [f"encoder.layer.{layer}.{part}" for part in LINEARS[name]]
    weight, bias = (np.concatenate([base[f"{part}.{kind}"] for part in stacked]) for kind in ("weight", "bias"))
    return weight, bias


def pruned(name: str, weight: Array, bias: Array, kept: Array) -> tuple[Array, Array]:
    """A linear part with only those of its layer's wide units that matter on news."""
    if name == "widen":
        return weight[kept], bias[kept]
    return (weight[:, kept] if name == "narrow" else weight), bias


def finder_weights(base: Arrays, adapters: Arrays) -> Arrays:
    """What the first graph leaves out, under its names."""
    return {
        "words": base["embeddings.word_embeddings.weight"].astype(np.float16),
        "places": base["embeddings.position_embeddings.weight"] + base["embeddings.token_type_embeddings.weight"][0],
        **{f"norm.{kind}": base[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")},
        **ChainMap(*(_layer_weights(base, adapters, layer) for layer in range(FINDING_LAYERS))),
    }


def describer_weights(base: Arrays, adapters: Arrays) -> Arrays:
    """What the second graph leaves out."""
    return ChainMap(*(_layer_weights(base, adapters, layer) for layer in range(FINDING_LAYERS, LAYERS)))


def _layer_weights(base: Arrays, adapters: Arrays, layer: int) -> dict[str, Array]:
    weights: dict[str, Array] = {}
    for name in LINEARS:
        down, up, shift = (adapters[f"{layer}.{name}.{part}"].astype(np.float32) for part in ("down", "up", "shift"))
        weight, bias = pruned(name, *base_linear(base, layer, name), adapters[f"{layer}.kept"])
        weight = weight + up @ down
        scale = np.abs(weight).max(axis=1) / LARGEST
        weights[f"{layer}.{name}.weight"] = np.ascontiguousarray(np.rint(weight.T / scale), dtype=np.int8)
        weights[f"{layer}.{name}.scale"], weights[f"{layer}.{name}.bias"] = scale, bias + shift
    for name, part in (("mix", "attention.output"), ("narrow", "output")):
        for kind in ("weight", "bias"):
            weights[f"{layer}.{name}.norm.{kind}"] = base[f"encoder.layer.{layer}.{part}.LayerNorm.{kind}"]
    return weights
