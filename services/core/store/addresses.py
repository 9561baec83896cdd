"""Reads the `db` setting. No message repeats it, since it may hold a password."""

import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from ..errors import SettingError

FORM = "postgresql://user:password@host/name"
_MEANT_FOR_A_SERVER = re.compile(
    r"""^\W*(jdbc:)?postgres(ql)?(\+\w+)?(:|//)
      | (^|[\s;'"])(host|hostaddr|server|port|dbname|service|user|password|pwd)\s*=
      | [?&]password=
      | :[^/\\].*@""",
    re.IGNORECASE | re.VERBOSE,
)
_STRAY_AT = re.compile(r"://([^:/]*(:[^@]*)?@)?+.*@|\?\w+=.*@", re.DOTALL)
"""An @ beside the one before the host. Part of the password would be taken for the host, and shown as that."""


def url_of(db: str) -> URL:
    """A path or a URL, as SQLAlchemy takes it."""
    if ":memory:" in db:
        raise SettingError("--db cannot be :memory:, since several processes share it. Name a file.")
    if "://" not in db:
        if _MEANT_FOR_A_SERVER.search(db):
            raise SettingError(f"--db looks like the address of a server, but is no URL. Write {FORM}.")
        return URL.create("sqlite", database=str(Path(db).expanduser()))
    if not db.startswith("sqlite") and _STRAY_AT.search(db):
        raise SettingError(f"--db has an @ that does not lead to the host. Write {FORM}, with %40 for any other @.")
    try:
        url = make_url(db)
    except (ArgumentError, ValueError):
        raise SettingError(f"--db is not a valid URL. Write {FORM}.") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database:
        return url
    raise SettingError("--db must be the path of a file or a postgresql:// URL.")


def name_of(url: URL) -> str:
    """What messages call the database."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
