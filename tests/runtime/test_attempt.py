"""A real run in this process, in which one document breaks the coder."""

from contextlib import closing

from eventmill.annotator.corenlp.clients import HttpClient
from eventmill.coder import stage
from eventmill.core.errors import OutageError, ParseFailedError
from eventmill.core.settings import load_settings
from eventmill.core.store import work
from eventmill.core.store.status import read_status
from eventmill.runtime.attempt import attempt
from eventmill.runtime.dispatcher import Dispatcher
from eventmill.runtime.ingest import Ingest
from eventmill.runtime.worker import Worker
from eventmill.tuner.policy import Policy


class InlineRunner:
    def __init__(self, store, settings, worker, corenlp_url):
        self._do = lambda batch: attempt(store, settings, batch, lambda batch, _: worker.perform(batch, corenlp_url))
        self._batches = []
        self.submit = self._batches.append

    def workers(self, stage):
        return 1

    def next_worker(self, stage):
        return None

    def held(self):
        while self._batches:
            try:
                self._do(self._batches.pop(0))
            except OutageError:
                continue
        return []


def finish(store, settings, corenlp_url):
    with closing(Worker(store, settings)) as worker:
        dispatcher = Dispatcher(store, InlineRunner(store, settings, worker, corenlp_url), Policy(settings), settings)
        assert not all(dispatcher.hand_out() for _ in range(500))
    return read_status(store)


def test_poison_fails_alone_an_outage_fails_nothing_and_retry_mends_it(store, corenlp_url, monkeypatch):
    settings, real, outages = load_settings(), stage.code_article, iter(range(10))

    def flawed(annotated, *rest):
        if next(outages, None) is not None:
            raise OutageError("Away.")
        if annotated.article.document.id == "poison":
            raise ValueError("a flaw")
        return real(annotated, *rest)

    ingest = Ingest(store, settings)
    ingest.add_records({"id": name, "text": "Spain condemned Venezuela."} for name in ("a", "poison", "b"))
    ingest.close()
    with monkeypatch.context() as patch:
        patch.setattr(stage, "code_article", flawed)
        status = finish(store, settings, corenlp_url)
    assert (status.states["done"], status.reports) == (2, 2)
    assert [(f.id, f.reason) for f in status.failures] == [("poison", "the coder failed with ValueError: a flaw")]
    with store.write() as connection:
        work.retry_failed(connection)
    status = finish(store, settings, corenlp_url)
    assert (status.states["done"], status.reports, status.notes) == (3, 3, {})


def test_a_sentence_that_breaks_the_parser_costs_only_itself(store, corenlp_url, monkeypatch):
    real = HttpClient.annotate

    def brittle(client, text, properties):
        if "Cuba" in text:
            raise ParseFailedError("It hung.")
        return real(client, text, properties)

    monkeypatch.setattr(HttpClient, "annotate", brittle)
    ingest = Ingest(store, load_settings())
    ingest.add_records([{"text": "Spain condemned Venezuela. Cuba praised Mexico. Peru thanked Chile."}])
    ingest.close()
    status = finish(store, load_settings(), corenlp_url)
    assert (status.states["done"], status.reports) == (1, 3)  # The extractor needs no tree.
    assert "the dictionaries could not read a sentence" in next(iter(status.notes))


def test_a_parser_that_fails_on_everything_gets_no_sentence_blamed(store, corenlp_url, monkeypatch):
    def broken(client, text, properties):
        raise ParseFailedError("It answered 500.")

    settings = load_settings(tries=5)
    ingest = Ingest(store, settings)
    ingest.add_records([{"text": "Spain condemned Venezuela."}])
    ingest.close()
    with monkeypatch.context() as patch:
        patch.setattr(HttpClient, "annotate", broken)
        status = finish(store, settings, corenlp_url)
    assert (status.states["done"], [failure.reason for failure in status.failures]) == (0, ["It answered 500."])
    with store.write() as connection:
        work.retry_failed(connection)
    status = finish(store, settings, corenlp_url)
    assert (status.states["done"], status.reports, status.notes) == (1, 1, {})
