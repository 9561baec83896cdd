import random
import sys
from statistics import mean

import pytest

from eventmill.core.records import Outcome, Stage
from eventmill.core.settings.tuning import TuningSettings
from eventmill.core.store.plans import publish_plans
from eventmill.tuner import remote
from eventmill.tuner.policy import Policy
from tests.tuner.simulation import STAGE, simulate

ENDLESS = (10**6, 10**12, 2)


def articles(count, draw):
    return [int(draw.lognormvariate(7.8, 0.6)) for _ in range(count)]


WORKLOADS = {
    "steady": lambda n, draw: (articles(n, draw), {}),
    "changing": lambda n, draw: ([60] * 3 * n + [2 * size for size in articles(n // 2, draw)], {}),
    "skewed": lambda n, draw: ([min(200_000, int(300 * draw.paretovariate(0.9))) for _ in range(n)], {}),
    "slow": lambda n, draw: (articles(n, draw), {"slowness": (1, 3)}),
    "joining": lambda n, draw: (articles(n, draw), {"joins": (0, n / 250)}),
}


@pytest.mark.parametrize("documents", [500, 5000])
@pytest.mark.parametrize("workload", WORKLOADS)
def test_in_simulation_it_matches_the_best_fixed_size_from_either_bound(workload, documents):
    sizes, workers = WORKLOADS[workload](documents, random.Random(1))

    def seconds(**given):
        return mean(simulate(Policy(TuningSettings(**given)), sizes, seed=seed, **workers) for seed in range(8))

    best = min(seconds(batch_size=size, prefetch=2) for size in (10, 25, 50, 100, 200))
    for bound in (TuningSettings.min_batch_bytes, TuningSettings.max_batch_bytes):
        assert seconds(first_batch_bytes=bound) < best * 1.05


def test_batches_shrink_toward_the_end_but_not_to_crumbs():
    policy = Policy(TuningSettings(first_batch_bytes=400_000))
    sizes = [policy.limits(STAGE, 100, left, 2)[1] for left in (10**9, 10**6, 10**5, 10)]
    assert sizes == [400_000, 125_000, 56_000, 56_000]


@pytest.mark.parametrize("left", [10**9, 2 * 10**6], ids=["midway", "near the end"])
def test_a_worker_of_a_third_of_the_speed_gets_a_third_of_the_text(left):
    policy = Policy(TuningSettings())
    for worker, slowness in [(0, 1), (0, 1), (0, 1), (1, 3)] * 10:
        size = policy.limits(STAGE, *ENDLESS, worker)[1]
        policy.observe(Outcome(STAGE, 10, size, slowness * (0.02 + 5e-6 * size), worker=worker))
    fast, slow, new = (policy.limits(STAGE, 1000, left, 2, worker)[1] for worker in range(3))
    assert fast / slow == pytest.approx(3, rel=0.3)
    assert new == policy.limits(STAGE, 1000, left, 2)[1]


def test_stages_are_tuned_apart():
    policy = Policy(TuningSettings())
    for stage in (Stage.CODER, Stage.CLUSTERER):
        policy.observe(Outcome(stage, 10, 50_000, 0.05))
    assert policy.limits(Stage.CODER, *ENDLESS)[1] > policy.limits(STAGE, *ENDLESS)[1] == 50_000
    assert policy.prefetch(Stage.CLUSTERER) == 1


def test_pins_hold_even_at_the_tail():
    policy = Policy(TuningSettings(batch_size=7, prefetch=9))
    policy.observe(Outcome(STAGE, 7, 7_000, 100))
    assert (policy.limits(STAGE, 8, 8_000, 4), policy.prefetch(STAGE)) == ((7, sys.maxsize), 9)


def test_a_cluster_tunes_itself_until_a_plan_is_published_and_then_keeps_to_that(store, monkeypatch):
    monkeypatch.setattr(remote, "FRESH_SECONDS", 0)
    policy = remote.StoredPolicy(store, TuningSettings())
    policy.observe(Outcome(STAGE, 10, 50_000, 0.05))
    assert policy.limits(STAGE, *ENDLESS)[1] == 200_000

    with store.write() as connection:
        publish_plans(connection, Policy(TuningSettings(first_batch_bytes=12_345, prefetch=3)).plans())
    policy.observe(Outcome(STAGE, 10, 50_000, 0.05))
    assert (policy.limits(STAGE, *ENDLESS)[1], policy.prefetch(STAGE, "new worker")) == (12_345, 3)

    pinned = remote.StoredPolicy(store, TuningSettings(batch_size=5, prefetch=1))
    assert (pinned.limits(STAGE, *ENDLESS)[0], pinned.prefetch(STAGE)) == (5, 1)


def test_the_limit_on_documents_follows_their_size():
    policy = Policy(TuningSettings())
    assert [policy.limits(STAGE, 10**6, 10**6 * size, 2)[0] for size in (50, 200, 5000)] == [2000, 1000, 500]
