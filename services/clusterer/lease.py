"""One clusterer is active for each language. The lease says which; the revision fences out any other."""

import secrets
import time
from typing import Any

import msgspec
from sqlalchemy import Connection, select, update

from ..core.owners import has_died, this_process
from ..core.store.database import Store, insert_new
from ..core.store.story_tables import clusterers
from ..core.story_records import first_id
from .records import Tally


class OvertakenError(Exception):
    """The database changed since it was read: by a takeover, a deletion or a recode. The work is done again."""


class Lease:
    def __init__(self, store: Store, seconds: float) -> None:
        self._store, self._seconds = store, seconds
        self._holder = f"{this_process()} {secrets.token_hex(6)}"

    def claim(self, language: str) -> bool:
        """Whether this clusterer is the active one, having taken over if the other is dead or silent."""
        with self._store.read() as connection:
            row = connection.execute(select(clusterers).where(clusterers.c.language == language)).first()
        if row and row.holder == self._holder:
            return True
        if row and row.holder and row.leased_until > time.time() and not has_died(row.holder):
            return False
        with self._store.write() as connection:
            first = Tally(story=first_id(language), spike=first_id(language))
            insert_new(connection, clusterers, [{"language": language, "tally": first}])
            return self._write(connection, language, row.revision if row else 0)

    def read(self, connection: Connection, language: str) -> tuple[int, Tally]:
        """The revision, and how far the language has come."""
        row = connection.execute(select(clusterers).where(clusterers.c.language == language)).one()
        if row.holder != self._holder:
            raise OvertakenError
        return row.revision, msgspec.convert(row.tally, Tally)

    def fence(self, connection: Connection, language: str, revision: int, tally: Tally) -> None:
        """Call first in the transaction that stores work done on this revision."""
        if not self._write(connection, language, revision, tally=tally):
            raise OvertakenError

    def renew(self) -> None:
        """Leaves the revision alone, and skips a language that is being written, so any thread may call it."""
        own = select(clusterers.c.language).where(clusterers.c.holder == self._holder).with_for_update(skip_locked=True)
        with self._store.write() as connection:
            held = update(clusterers).where(clusterers.c.language.in_(own.correlate(None)))
            connection.execute(held.values(leased_until=time.time() + self._seconds))

    def resign(self) -> None:
        with self._store.write() as connection:
            connection.execute(update(clusterers).where(clusterers.c.holder == self._holder).values(holder=None))

    def _write(self, connection: Connection, language: str, revision: int, **values: Any) -> bool:
        values |= {"holder": self._holder, "leased_until": time.time() + self._seconds, "revision": revision + 1}
        unchanged = update(clusterers).where(clusterers.c.language == language, clusterers.c.revision == revision)
        return connection.execute(unchanged.values(values)).rowcount == 1
