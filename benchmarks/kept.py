"""A large database that is filled once, and can be kept for later runs."""

import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from eventmill.core.store.database import Store
from infra.stack.postgres import Postgres


def database_options(command: Callable[..., None]) -> Callable[..., None]:
    database = click.option("--database", type=click.Choice(["sqlite", "postgresql"]), default="sqlite")
    keep = click.option("--keep", type=click.Path(path_type=Path), help="Keep the database here, and use it again.")
    return database(keep(command))


@contextmanager
def kept_database(database: str, keep: Path | None, name: str) -> Iterator[str]:
    """Its path, or the URL of a private PostgreSQL."""
    with ExitStack() as stack:
        folder = (keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve()
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)
        read_through(folder / (f"{name}.db" if database == "sqlite" else name))
        if database == "sqlite":
            yield str(folder / f"{name}.db")
            return
        password = folder / "secret"
        if not password.exists():
            password.touch(0o600)
            password.write_text(secrets.token_hex(16))
        yield stack.enter_context(Postgres(folder / name, password.read_text())).url()


def read_through(path: Path) -> None:
    """So that a database that was kept is in the system's cache, like one that was just filled."""
    for each in filter(Path.is_file, [path, *path.glob("data/base/*/*")]):
        with each.open("rb") as file:
            while file.read(1 << 20):
                pass


def vacuum(store: Store) -> None:
    """As PostgreSQL's autovacuum would have done while the database grew."""
    if not store.is_sqlite:
        with store.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
