"""How far judges agree."""

from collections.abc import Iterable, Sequence

import msgspec


class Agreement(msgspec.Struct, frozen=True):
    items: int
    """Those that at least two judges answered."""
    agreement: float
    """The chance that two judges of an item gave the same answer."""
    alpha: float | None
    """Krippendorff's: 1 is perfect, and 0 is chance. None if every answer was the same, so that chance is perfect."""


def agreement_of(answers: Iterable[Sequence[bool]]) -> Agreement | None:
    """`answers` has each item's. None if no item has two."""
    shared = [given for given in answers if len(given) > 1]
    if not shared:
        return None
    total, yes = sum(map(len, shared)), sum(map(sum, shared))
    observed = sum(_discord(sum(given), len(given)) * len(given) for given in shared) / total
    expected = _discord(yes, total)
    return Agreement(len(shared), round(1 - observed, 4), round(1 - observed / expected, 4) if expected else None)


def _discord(yes: int, count: int) -> float:
    """The share of pairs of these answers that differ."""
    return 2 * yes * (count - yes) / (count * (count - 1))
