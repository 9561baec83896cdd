"""A gist is a short vector from the extractor. Those of two mentions of one happening point the same way."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

WIDTH = 32
UNKNOWN = bytes(WIDTH)
"""Stands in where the extractor has marked nothing. Its likeness to any gist is 0."""
_SCALE = 127


def pack_gist(vector: NDArray[Any]) -> bytes:
    """Its direction, in a byte for each dimension."""
    return bytes(np.rint(vector * (_SCALE / (np.linalg.norm(vector) or 1))).astype(np.int8))


def mean_gist(gists: Sequence[bytes]) -> bytes:
    return pack_gist(_unpacked(gists).sum(axis=0))


def likenesses(gist: bytes, others: Sequence[bytes]) -> list[float]:
    """The cosine with each. The sums are of whole numbers, so every machine gets the same."""
    cosines: list[float] = (_unpacked(others) @ _unpacked([gist])[0] / _SCALE**2).tolist()
    return cosines


def _unpacked(gists: Sequence[bytes]) -> NDArray[np.int32]:
    return np.frombuffer(b"".join(gists), np.int8).reshape(-1, WIDTH).astype(np.int32)
