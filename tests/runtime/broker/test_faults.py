import psycopg
import pytest
import requests

from benchmarks.faults import BROKER_FAULTS, CORRECTING, FAULTS, SETTINGS, Drill, corrected_results, run_unbroken
from eventmill import Mill
from eventmill.core.store.status import read_status
from infra.stack.services import Stack


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, articles, corenlp_url):
    db = run_unbroken(tmp_path_factory.mktemp("unbroken") / "local.db", articles, corenlp_url=corenlp_url)
    with Mill(db) as mill:
        made = mill.corrections()
        now = {row["id"]: row["documents"] for row in mill.events()}
    assert {(row["action"], row["state"]) for row in made} == {
        (action, "applied") for action in ("edit", "drop", "keep", "merge", "add")
    }
    kept = [row for row in made if row["action"] in ("edit", "keep")]
    then = {row["event_id"]: {at.partition(":")[0] for at in row["sentences"]} for row in kept}
    assert any(now[id] > len(then[id]) for id in then), "Later articles must join a corrected event."
    found = corrected_results(db)
    assert all(found.values()), "The examples must give rows of every kind, or comparing them proves little."
    return found


@pytest.mark.parametrize(("server", "faults"), [("rabbitmq", FAULTS), ("rabbitmq4", BROKER_FAULTS)], ids=["3", "4"])
def test_faults_change_no_result(
    request, server, faults, tmp_path, postgres, postgres_url, shared_store, articles, unbroken, corenlp_url
):
    rabbitmq = request.getfixturevalue(server)
    parser = {} if "kill_java" in faults else {"corenlp_url": corenlp_url}
    with Stack(tmp_path, postgres_url, rabbitmq.new_virtual_host(), **SETTINGS, **parser) as stack:
        drill = Drill(stack, shared_store, postgres, rabbitmq)
        assert sorted(fault for fault, _ in drill.run(faults, articles, seed=1)) == sorted([*faults, CORRECTING])

        assert corrected_results(postgres_url) == unbroken
        (failure,) = read_status(shared_store).failures
        assert [failure.key] == drill.poisoned
        assert "poisoned" in failure.reason

        with psycopg.connect(postgres_url) as connection:
            connection.execute("DROP TRIGGER poison ON annotations")
        requests.post(f"{stack.url}/api/v1/retry", json={}).raise_for_status()
        drill.settle("the retry")
        assert read_status(shared_store).states["done"] == len(articles) + 1

    logs = "".join(process.output() for process in stack.processes)
    assert not [url for url in (stack.db, stack.broker) if url.split(":")[2].partition("@")[0] in logs]
