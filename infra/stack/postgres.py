"""A private PostgreSQL."""

import os
import secrets
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

import psycopg

from .process import LOOPBACK, Process, StackError, find_program, free_port

USER = "eventmill"
HOW_TO_INSTALL = "Install PostgreSQL (Debian: apt install postgresql; macOS: brew install postgresql)."


def find_postgres() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the PATH."""
    program = find_program("initdb", sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    return program.parent if program else None


class Postgres(Process):
    """Keeps its data under `folder`. To use a folder again, give the same password."""

    def __init__(self, folder: Path, password: str | None = None) -> None:
        programs = find_postgres()
        if programs is None:
            raise StackError(HOW_TO_INSTALL)
        self.port, self._password = free_port(), password or secrets.token_hex(16)
        data = folder / "data"
        if not data.exists():
            _initialise(programs, data, self._password)
        command = [str(programs / "postgres"), "-D", str(data), "-h", LOOPBACK, "-p", str(self.port), "-k", ""]
        # SIGTERM would wait for the last client to leave.
        super().__init__(command, folder / "postgres.log", ready=self._answers, stop_signal=signal.SIGINT, **_owner())

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{USER}:{self._password}@{LOOPBACK}:{self.port}/{database}"

    def new_database(self, like: str = "template1") -> str:
        """The URL of an empty database, or of a copy of the one that is named."""
        name = f"eventmill_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return self.url(name)

    def execute(self, *statements: str) -> None:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


def _owner() -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    return {"user": "nobody", "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def _initialise(programs: Path, data: Path, password: str) -> None:
    folder, owner = data.parent, _owner()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if owner:
        shutil.chown(folder, owner["user"])
    secret = folder / "password"
    secret.write_text(password)
    secret.chmod(0o644)
    options = [f"--username={USER}", f"--pwfile={secret}", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
    done = subprocess.run([programs / "initdb", "-N", *options, data], capture_output=True, text=True, cwd="/", **owner)
    secret.unlink()
    if done.returncode:
        advice = " Under root it runs as the user nobody, who must be able to reach that folder." if owner else ""
        raise StackError(f"PostgreSQL cannot be set up in {folder}.{advice}\n{done.stderr}")
