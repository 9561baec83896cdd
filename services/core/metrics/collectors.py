"""Gauges that are worked out when Prometheus asks: the state of the database, and the tuner's plans."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import Connection, func, select

from ..cameo import action
from ..errors import EventmillError
from ..records import WAITS_FOR, Stage, State
from ..store.database import Store
from ..store.event_tables import events
from ..store.plans import Plan
from ..store.schema import progress
from ..store.story_tables import spikes, stories


class StoreCollector(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            with self._store.read() as connection:
                gauges = [*_backlog(connection), *_news(connection)]
        except EventmillError:
            gauges = []
        yield GaugeMetricFamily("eventmill_database_up", "Whether the database answered.", value=bool(gauges))
        yield from gauges


class PlanCollector(Collector):
    def __init__(self, plans: Callable[[], Mapping[Stage, Plan]]) -> None:
        self._plans = plans

    def collect(self) -> Iterator[GaugeMetricFamily]:
        plans = self._plans()

        def gauge(name: str, meaning: str, read: Callable[[Plan], float | None]) -> GaugeMetricFamily:
            return _gauge(f"tuner_{name}", meaning, "stage", {stage: read(plan) for stage, plan in plans.items()})

        yield gauge("batch_documents", "The most documents in a batch.", lambda plan: plan.documents)
        yield gauge("batch_bytes", "The most text in a batch.", lambda plan: plan.bytes)
        yield gauge("tail_bytes", "How far batches shrink at the end of a job.", lambda plan: plan.tail_bytes)
        yield gauge("prefetch_batches", "The batches that a usual worker holds.", lambda plan: plan.prefetch)
        yield gauge("batch_cost_seconds", "The estimated fixed cost of a batch.", lambda plan: plan.per_batch.seconds)
        yield gauge("byte_cost_seconds", "The estimated cost of a byte.", lambda plan: plan.per_byte.seconds)
        yield gauge("batch_cost_error_ratio", "Doubt of a batch's cost.", lambda plan: plan.per_batch.uncertainty)
        yield gauge("byte_cost_error_ratio", "Doubt of a byte's cost.", lambda plan: plan.per_byte.uncertainty)
        workers = {name: prefetch for plan in plans.values() for name, prefetch in plan.workers.items()}
        yield _gauge("tuner_worker_prefetch_batches", "The batches that each worker holds.", "worker", workers)


def _backlog(connection: Connection) -> Iterator[GaugeMetricFamily]:
    totals = select(func.count(), func.coalesce(func.sum(progress.c.size), 0), func.min(progress.c.accepted))
    rows = {
        stage.value: connection.execute(totals.where(progress.c.state == state)).one()
        for stage, state in WAITS_FOR.items()
    }
    now = time.time()
    ages = {stage: now - (row[2] or now) for stage, row in rows.items()}
    yield _gauge("backlog_documents", "Documents waiting.", "stage", {stage: row[0] for stage, row in rows.items()})
    yield _gauge("backlog_bytes", "Text waiting.", "stage", {stage: row[1] for stage, row in rows.items()})
    yield _gauge("backlog_age_seconds", "Time since the oldest waiting document was accepted.", "stage", ages)
    states = dict(connection.execute(select(progress.c.state, func.count()).group_by(progress.c.state)).all())
    yield _gauge("stored_documents", "Documents by state.", "state", {state: states.get(state, 0) for state in State})


def _news(connection: Connection) -> Iterator[GaugeMetricFamily]:
    for table in (events, stories, spikes):
        rows = connection.execute(select(func.count()).select_from(table)).scalar_one()
        yield GaugeMetricFamily(f"eventmill_{table.name}", f"The {table.name} in the database.", value=rows)
    kinds = Counter[str]()
    for code, count in connection.execute(select(events.c.code, func.count()).group_by(events.c.code)):
        kinds[action(action(code).root or code).label] += count
    yield _gauge("events_by_kind", "Events by the label of their CAMEO root.", "kind", kinds)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float | None]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"eventmill_{name}", meaning, labels=[label])
    for key, value in values.items():
        if value is not None:
            gauge.add_metric([key], value)
    return gauge
