"""One stage on made-up workers, in made-up time, so that a policy can be judged on any machine."""

import heapq
import random
from collections import deque

from eventmill.core.records import Batch, Outcome, Stage
from eventmill.runtime.line import Line

STAGE = Stage.ANNOTATOR
PER_BATCH, PER_DOCUMENT, PER_BYTE, DISPATCH = 0.02, 2e-4, 5e-6, 0.01


def simulate(policy, sizes, *, slowness=(1, 1), joins=(0, 0), seed=0):
    """The seconds that the job takes. Workers take batches from the line, which the dispatcher keeps filled."""
    noise = random.Random(seed)
    waiting, left, line, queued = deque(sizes), sum(sizes), Line(), {}
    free = [(at, worker, None) for worker, at in enumerate(joins)]
    running, end = 0, 0
    while free:
        now, worker, outcome = heapq.heappop(free)
        if outcome:
            policy.observe(outcome)
            line.done(worker)
            running, end = running - 1, now
        workers = sum(at <= now for at in joins)
        while waiting and len(queued) + running < workers * policy.prefetch(STAGE):
            meant = line.least_busy(workers)
            batch = cut(waiting, *policy.limits(STAGE, len(waiting), left, workers, meant))
            left -= sum(batch)
            queued[lease := str(left)] = now + DISPATCH, batch
            line.put(Batch(STAGE, lease=lease, worker=meant))
        if queued:
            sent, batch = queued.pop(line.take(worker).lease)
            seconds = PER_BATCH + PER_DOCUMENT * len(batch) + PER_BYTE * sum(batch)
            seconds *= slowness[worker] * noise.lognormvariate(0, 0.15)
            outcome = Outcome(STAGE, len(batch), sum(batch), seconds, worker=worker)
            heapq.heappush(free, (max(now, sent) + seconds, worker, outcome))
            running += 1
    return end


def cut(waiting, documents, size):
    batch = [waiting.popleft()]
    size -= batch[0]
    while waiting and len(batch) < documents and waiting[0] <= size:
        size -= waiting[0]
        batch.append(waiting.popleft())
    return batch
