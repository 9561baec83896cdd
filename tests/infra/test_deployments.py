"""No container is run. The files are rendered by their own tools, and the commands in them are run as processes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from benchmarks.cluster_common import is_idle, post, results
from benchmarks.common import read_articles
from eventmill.core.settings import Settings
from eventmill.core.store.database import Store
from infra.stack.passwords import keep_secrets
from infra.stack.process import find_program, free_port, wait_for
from infra.stack.services import EVENTMILL, Stack
from tests.needs import need
from tests.servers import RABBITMQ4

ROOT = Path(__file__).parents[2]


def tool(name, *arguments):
    program = find_program(name, filter(None, [os.environ.get(RABBITMQ4)]))
    need(program, f"Install {name}, from conda-forge for example.")
    return subprocess.run([program, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def secrets_file(tmp_path_factory):
    return tmp_path_factory.mktemp("secrets") / ".env"


@pytest.fixture(scope="module")
def secrets(secrets_file):
    return keep_secrets(secrets_file)


@pytest.fixture(scope="module")
def compose(secrets, secrets_file):
    done = tool("docker-compose", "--env-file", secrets_file, "config", "--format", "json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


@pytest.fixture(scope="module")
def manifests():
    done = tool("kustomize", "build", "infra")
    assert (done.returncode, done.stderr) == (0, "")
    return list(yaml.safe_load_all(done.stdout))


@pytest.fixture(scope="module")
def in_compose(compose):
    """The arguments and variables of each of eventmill's own services."""
    own = {name: service for name, service in compose.items() if service["image"] == "eventmill"}
    return {name: (service["command"], service["environment"]) for name, service in own.items()}


@pytest.fixture(scope="module")
def in_kubernetes(manifests, secrets):
    maps = {each["metadata"]["name"]: each["data"] for each in manifests if each["kind"] == "ConfigMap"}
    own = {}
    for deployment in (each for each in manifests if each["metadata"].get("labels") == {"image": "eventmill"}):
        (container,) = deployment["spec"]["template"]["spec"]["containers"]
        variables = dict(maps[container["envFrom"][0]["configMapRef"]["name"]])
        for entry in container["env"]:
            value = entry.get("value") or secrets[entry["valueFrom"]["secretKeyRef"]["key"]]
            variables[entry["name"]] = re.sub(r"\$\((\w+)\)", r"{\1}", value).format(**variables)
        own[deployment["metadata"]["name"]] = (container["args"], variables)
    return own


def test_secrets_are_private_and_written_once(secrets, secrets_file):
    assert secrets_file.stat().st_mode & 0o077 == 0
    assert keep_secrets(secrets_file) == secrets


def test_compose_has_no_default_secret():
    done = tool("docker-compose", "--env-file", os.devnull, "config")
    assert (done.returncode, "run make up" in done.stderr) == (1, True)


def test_compose_restarts_and_checks_every_service_and_publishes_on_loopback_only(compose):
    assert all(service["restart"] and service["healthcheck"]["test"] for service in compose.values())
    assert {port["host_ip"] for service in compose.values() for port in service.get("ports", [])} == {"127.0.0.1"}
    mounts = [volume for service in compose.values() for volume in service["volumes"] if volume["type"] == "bind"]
    assert [mount for mount in mounts if not Path(mount["source"]).exists()] == []


def test_manifests_fit_the_kubernetes_schemas_and_scale_annotators(manifests):
    scalers = [each["spec"] for each in manifests if each["kind"] == "ScaledObject"]
    assert "annotator" in {scaler["scaleTargetRef"]["name"] for scaler in scalers}
    for manifest in (each for each in manifests if each["kind"] != "ScaledObject"):
        kubernetes_validate.validate(manifest, kubernetes_validate.latest_version(), strict=True)


def test_postgresql_in_kubernetes_has_shared_memory_of_its_own(manifests):
    (server,) = (each for each in manifests if (each["kind"], each["metadata"]["name"]) == ("StatefulSet", "postgres"))
    pod = server["spec"]["template"]["spec"]
    mounted = {mount["mountPath"]: mount["name"] for mount in pod["containers"][0]["volumeMounts"]}
    volumes = {volume["name"]: volume["emptyDir"] for volume in pod["volumes"]}
    assert volumes[mounted["/dev/shm"]] == {"medium": "Memory", "sizeLimit": "1Gi"}


def test_the_image_is_not_root_and_has_what_it_copies():
    lines = [line.split() for line in (ROOT / "infra" / "Dockerfile").read_text().splitlines() if line]
    assert ["USER", "10001"] in lines
    copied = [name for line in lines if line[0] == "COPY" for name in line[1:-1]]
    admitted = (ROOT / "infra" / "Dockerfile.dockerignore").read_text().split()
    assert [name for name in copied if not ((ROOT / name).exists() and f"!{name}" in admitted)] == []


def test_kubernetes_runs_what_compose_does(in_compose, in_kubernetes):
    assert set(in_compose) == set(in_kubernetes) == {"api", "annotator", "coder", "clusterer", "tuner"}
    for name, (arguments, variables) in in_compose.items():
        assert arguments == in_kubernetes[name][0]
        assert variables.items() <= in_kubernetes[name][1].items()
        assert set(settings_in(in_kubernetes[name][1])) <= set(Settings.__dataclass_fields__)


def settings_in(variables):
    return {name[10:].lower(): value for name, value in variables.items() if name.startswith("EVENTMILL_")}


def test_the_composed_commands_give_a_local_runs_results(
    compose, in_compose, secrets, tmp_path, postgres_url, rabbitmq4, corenlp_url, examples, processed_once
):
    """Only the addresses differ. A backfill is posted, so that the sequence is that of `eventmill run`."""
    broker = rabbitmq4.new_virtual_host()
    with Stack(tmp_path, postgres_url, broker, corenlp_url=corenlp_url, cores=1) as stack:
        for name, (arguments, variables) in in_compose.items():
            port = stack.port if name == "api" else free_port()
            here = {"db": postgres_url, "broker": broker, "metrics_port": port, "prometheus": ""}
            here |= dict.fromkeys(("host", "metrics_host"), "127.0.0.1")
            _, _, *check = compose[name]["healthcheck"]["test"]
            check = [sys.executable, *(re.sub(r":\d{4}/", f":{port}/", word) for word in check)]

            def healthy(check=check):
                return subprocess.run(check, capture_output=True).returncode == 0

            stack.service(name, [EVENTMILL, *arguments], healthy, **settings_in(variables) | here)
        stack.start()
        post(stack, read_articles(examples), token=secrets["EVENTMILL_TOKEN"], backfill=True)
        with Store(postgres_url) as store:
            wait_for(lambda: is_idle(store), "the documents to be done")
    assert [process.child.returncode for process in stack.processes] == [0] * len(in_compose)
    assert results(postgres_url) == results(processed_once)
