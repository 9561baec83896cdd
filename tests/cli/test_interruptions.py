"""However a run is cut short, nothing is left behind and the same command gives the rows of an unbroken one."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest

from infra.stack.process import wait_for
from tests.results import results

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These use POSIX signals and limits.")


def heed_ctrl_c():
    """Tests that were started in the background ignore it, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def start(tmp_path, examples):
    started = []

    def start(*flags):
        command = [sys.executable, "-m", "eventmill", "run", examples, "--batch-size", "1", *flags]
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        options = {"cwd": tmp_path, "env": environment, "stderr": subprocess.PIPE, "text": True}
        started.append(psutil.Popen(command, start_new_session=True, preexec_fn=heed_ctrl_c, **options))
        return started[-1]

    yield start
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def trees(folder):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{folder}/eventmill.db?mode=ro", uri=True)) as connection,
    ):
        return connection.execute("SELECT count(*) FROM trees").fetchone()[0]
    return 0


def java_of(process):
    return wait_for(lambda: [child for child in process.children(recursive=True) if child.name() == "java"], "Java")[0]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def cut_short(process, folder, stop):
    before = trees(folder)
    wait_for(lambda: trees(folder) > before, "more trees")
    children = [*process.children(recursive=True), java_of(process)]
    stop()
    said = process.communicate()[1]
    wait_for(lambda: all(map(is_gone, children)), "Java and the workers to go")
    assert "Traceback" not in said
    assert not list(folder.glob("eventmill-*")), "the file with Java's password is left"
    return said


def test_ctrl_c_then_kill_9(start, tmp_path, processed_once):
    first = start()
    said = cut_short(first, tmp_path, lambda: os.killpg(first.pid, signal.SIGINT))
    assert (first.returncode, said.splitlines()[-1]) == (
        130,
        "Stopped. Nothing is lost: the same command carries on from here.",
    )
    second = start("--lease", "3600")
    cut_short(second, tmp_path, second.kill)
    assert second.returncode == -signal.SIGKILL
    assert start().wait(timeout=300) == 0
    assert results(tmp_path / "eventmill.db") == results(processed_once)


def test_the_workers_die_then_java_dies_and_hangs(start, tmp_path, processed_once):
    run = start("--parse-timeout", "3", "--parse-all")
    wait_for(lambda: trees(tmp_path), "the first trees")
    for worker in [child for child in run.children() if "LokyProcess" in " ".join(child.cmdline())]:
        worker.kill()
    for harm in (signal.SIGKILL, signal.SIGSTOP):
        before = trees(tmp_path)
        wait_for(lambda before=before: trees(tmp_path) > before, "more trees")
        java = java_of(run)
        java.send_signal(harm)
        wait_for(lambda java=java: is_gone(java), "that Java to go")
    assert run.wait(timeout=300) == 0
    assert results(tmp_path / "eventmill.db") == results(processed_once)


def test_a_disk_that_takes_no_more(eventmill, examples, tmp_path, processed_once, corenlp_url):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_500_000, 3_500_000))

    command = ("run", examples, "--batch-size", "1", "--language", "en", "--corenlp-url", corenlp_url)
    assert "Free some space" in eventmill(*command, status=1, preexec_fn=limit).stderr
    assert trees(tmp_path) > 0
    eventmill(*command)
    assert results(tmp_path / "eventmill.db") == results(processed_once)
