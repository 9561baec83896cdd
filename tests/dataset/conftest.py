import pytest
from click.testing import CliRunner

from eventmill.cli.main import eventmill


@pytest.fixture
def lite(sqlite_store):
    return sqlite_store


@pytest.fixture
def command(db, tmp_path, monkeypatch):
    """Runs a command in this process, on the test's database, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EVENTMILL_DB", db)

    def run(*arguments, status=0):
        done = CliRunner().invoke(eventmill, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return run
