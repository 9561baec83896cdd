"""Puts the databases' errors into words that name the cause and the cure."""

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, ProgrammingError

from ..errors import EventmillError, OutageError, StoreError

_FULL = "The disk that holds {name} is full. Free some space and run the same command again; nothing is lost."
_IN_USE = "{name} is in use: another program is writing to it. Close that program, then run the same command again."
_SQLITE = {
    "FULL": _FULL,
    "IOERR": "{name} cannot be written: its disk is full or failing. Free some space and run the same command again.",
    "CANTOPEN": "{name} cannot be opened. Check that its folder exists and that you may write there, or change --db.",
    "READONLY": "{name} is read-only. Copy it to a folder where you may write, or change --db.",
    "NOTADB": "{name} is not a database. Name another file with --db.",
    "CORRUPT": "{name} is damaged. Restore it from a copy, or name another file with --db.",
}
_POSTGRESQL = {
    "53100": _FULL,
    "42501": "This user lacks a right in {name}: {cause}. Have its owner GRANT it, or change --db.",
    "25006": "{name} is read-only: {cause}. Name its primary server in --db.",
    "22P05": "{name} is not in UTF-8, and cannot hold this text. Move it to a database with ENCODING 'UTF8'.",
}
_REFUSALS = (
    *("authentication failed", "does not exist", "no password supplied", "no pg_hba.conf entry"),
    *("permission denied for database", "not permitted to log in"),
)


def explain(error: DBAPIError, name: str) -> EventmillError | None:
    """None where the fault lies in the statement and not in the database."""
    if sqlite_name := getattr(error.orig, "sqlite_errorname", None):
        kind = sqlite_name.split("_")[1]
        if kind in ("BUSY", "LOCKED"):
            return OutageError(_IN_USE.format(name=name))
        return StoreError(_SQLITE[kind].format(name=name)) if kind in _SQLITE else None
    cause = str(error.orig).partition("\n")[0]
    if message := _POSTGRESQL.get(getattr(error.orig, "sqlstate", "")):
        return StoreError(message.format(name=name, cause=cause))
    if not (error.connection_invalidated or isinstance(error, OperationalError | InterfaceError)):
        is_connecting = error.statement is None and isinstance(error, ProgrammingError)
        return StoreError(f"{name} cannot be reached: {cause}. Check --db.") if is_connecting else None
    if any(refusal in cause for refusal in _REFUSALS):
        return StoreError(f"{name} refused the connection: {cause}. Check --db.")
    return OutageError(f"{name} does not answer: {cause}. Check that PostgreSQL is running.")
