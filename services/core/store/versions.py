"""Checks a database's format version, and migrates an older one."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from ..errors import StoreError

MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_TABLE = "eventmill_version"


def known_versions() -> list[str]:
    """Read from the files' names, since importing Alembic would slow every command."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def needs_migration(connection: Connection, name: str, *, create: bool) -> bool:
    """Raises for a database that cannot be used at all. Without `create`, an empty one is such."""
    if VERSION_TABLE not in inspect(connection).get_table_names():
        _check_fit_to_fill(connection, name)
        if not create:
            raise StoreError(f"{name} is empty. Fill it with `eventmill run`, or name another with --db.")
        return True
    known = known_versions()
    version = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if version not in known:
        raise StoreError(f"{name} was written by a newer eventmill (format {version}). Upgrade eventmill to open it.")
    return str(version) != known[-1]


def migrate(connection: Connection) -> None:
    """Bring the tables to the latest format, in the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _check_fit_to_fill(connection: Connection, name: str) -> None:
    schema = None
    if connection.dialect.name == "postgresql":
        schema, encoding = connection.exec_driver_sql("SELECT current_schema(), getdatabaseencoding()").one()
        if schema is None:
            raise StoreError(
                f"{name} has no schema that this user may use. Have its owner create the one that --db names, "
                "and run GRANT USAGE, CREATE ON SCHEMA for this user."
            )
        if encoding != "UTF8":
            raise StoreError(
                f"{name} is in the encoding {encoding}, and news needs UTF-8. "
                "Make another with CREATE DATABASE news ENCODING 'UTF8' TEMPLATE template0."
            )
    if inspect(connection).get_table_names(schema):
        raise StoreError(f"{name} is another program's database. Name an empty or new one with --db.")
