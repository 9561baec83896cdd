"""The ways of choosing a batch that are compared."""

import sys
from collections.abc import Callable, Iterable
from functools import partial

from eventmill.core.records import Outcome, Stage
from eventmill.core.settings.tuning import TuningSettings
from eventmill.tuner.policy import Policy

BIRYANI_SIZE = 200
BASELINE, FILTER = f"fixed {BIRYANI_SIZE}", "Biryani's filter"
TUNER = "tuner"
STARTS = {"tuner, from least": TuningSettings.min_batch_bytes, "tuner, from most": TuningSettings.max_batch_bytes}


class LengthFilter(Policy):
    """Biryani's Kalman filter, which smooths the lengths of batches and never looks at time."""

    Q, R = 0.1, 0.1**0.75

    def __init__(self) -> None:
        super().__init__(TuningSettings(prefetch=2))
        self._states = dict.fromkeys(Stage, (float(BIRYANI_SIZE), 1.0))

    def observe(self, outcome: Outcome) -> None:
        if outcome.documents:
            x, p = self._states[outcome.stage]
            k = (p + self.Q) / (p + self.Q + self.R)
            self._states[outcome.stage] = (x + k * (outcome.documents - x), (1 - k) * (p + self.Q))

    def limits(
        self, stage: Stage, backlog_documents: int, backlog_bytes: int, workers: int, worker: int | None = None
    ) -> tuple[int, int]:
        return round(self._states[stage][0]), sys.maxsize


def make_rivals(sizes: Iterable[int], prefetches: Iterable[int], everyone: bool) -> dict[str, Callable[[], Policy]]:
    grid = sorted({(size, prefetch) for prefetch in prefetches for size in sizes} | {(BIRYANI_SIZE, 2)})
    starts = {TUNER: TuningSettings.first_batch_bytes} | (STARTS if everyone else {})
    return {
        **{_name(*point): partial(Policy, TuningSettings(batch_size=point[0], prefetch=point[1])) for point in grid},
        **({FILTER: LengthFilter} if everyone else {}),
        **{name: partial(Policy, TuningSettings(first_batch_bytes=start)) for name, start in starts.items()},
    }


def _name(size: int, prefetch: int) -> str:
    return f"fixed {size}" + ("" if prefetch == 2 else f", prefetch {prefetch}")
