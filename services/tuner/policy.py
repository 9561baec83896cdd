"""What the dispatcher asks before it cuts each batch."""

import sys

from ..core.records import Outcome, Stage
from ..core.settings.tuning import TuningSettings
from ..core.store.plans import Plan
from .control import TUNED, StageTuner
from .kalman import Work

ROUNDS = 4
"""What is left of a job is cut into at least this many batches for each worker, so that all finish together."""
MARGIN, FEW = 4, 500
"""The dispatcher locks as many rows as a batch may have documents, so that limit is kept near what will fit."""


class Policy:
    """Tunes itself on the outcomes that it is shown."""

    def __init__(self, settings: TuningSettings) -> None:
        self._settings = settings
        self._tuners = {stage: StageTuner(settings) for stage in TUNED}
        self._worker_tuners: dict[tuple[Stage, int | None], StageTuner] = {}
        """Each local worker's own, which starts from what the pool has learnt."""

    def observe(self, outcome: Outcome) -> None:
        if not (tuner := self._tuners.get(outcome.stage)):
            return
        work, own = Work(1, outcome.documents, outcome.bytes, outcome.seconds), (outcome.stage, outcome.worker)
        if outcome.worker is not None:
            if own not in self._worker_tuners:
                self._worker_tuners[own] = StageTuner(self._settings, tuner.plan)
            self._worker_tuners[own].observe(work)
        tuner.observe(work)

    def plans(self) -> dict[Stage, Plan]:
        return {stage: self._plan(stage) for stage in TUNED}

    def limits(
        self, stage: Stage, backlog_documents: int, backlog_bytes: int, workers: int, worker: int | None = None
    ) -> tuple[int, int]:
        """The most documents and bytes for the next batch. The backlog is all that this stage has yet to be handed."""
        usual, own = self._plan(stage), self._worker_tuners.get((stage, worker))
        plan = own.plan if own else usual
        if self._settings.batch_size or plan.bytes is None:
            return self._settings.batch_size or plan.documents, sys.maxsize
        pace = usual.per_byte.seconds / plan.per_byte.seconds
        share = int(backlog_bytes * pace / (ROUNDS * max(workers, 2)))  # A lone worker may yet be joined.
        size = min(max(share, plan.tail_bytes), plan.bytes)
        likely = size * backlog_documents // max(backlog_bytes, 1)
        return min(max(likely * MARGIN, FEW), plan.documents), size

    def prefetch(self, stage: Stage, worker: str | None = None) -> int:
        """The batches for this worker to hold in each of its slots. With no name, enough for the fastest."""
        if stage not in TUNED:
            return 1
        plan = self._plan(stage)
        tuned = plan.workers.get(worker, plan.prefetch) if worker else max([plan.prefetch, *plan.workers.values()])
        return self._settings.prefetch or tuned

    def _plan(self, stage: Stage) -> Plan:
        return self._tuners[stage].plan
