from eventmill.core.records import Batch, Stage
from eventmill.runtime.line import Line


def test_a_worker_takes_live_batches_then_its_own_in_order_and_then_the_others():
    line = Line()
    for name, worker in [("other's", 1), ("own 1", 0), ("own 2", 0), ("live", 1)]:
        line.put(Batch(Stage.ANNOTATOR, lease=name, live=name == "live", worker=worker))
    assert [line.take(0).lease for _ in range(4)] == ["live", "own 1", "own 2", "other's"]


def test_a_batch_counts_against_the_worker_that_took_it():
    line = Line()
    line.put(Batch(Stage.CODER, worker=0))
    assert line.least_busy(2) == 1
    line.take(1)
    assert line.least_busy(2) == 0


def test_a_closed_line_gives_nothing_more():
    line = Line()
    line.put(Batch(Stage.CODER, worker=0))
    line.close()
    assert line.take(0) is None
