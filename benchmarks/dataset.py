"""Seconds for each command that finishes a dataset, as a whole process, on a database of made-up reports."""

import argparse
import csv
import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import select

from eventmill.core.store.database import Store
from eventmill.core.store.event_tables import events
from infra.stack.postgres import Postgres

from .common import measure, print_table
from .synthetic import fill


def write_corrections(store: Store, path: Path, count: int) -> None:
    """Of every ten, four are edits, three drops, two merges and one an addition."""
    with store.read() as connection:
        ids = random.Random(1).sample(connection.scalars(select(events.c.id).order_by(events.c.id)).all(), 2 * count)
    with path.open("w", newline="") as file:
        sheet = csv.DictWriter(file, ["id", "drop", "same_as", "new_killed", "new_code", "new_date"])
        sheet.writeheader()
        for at, (id, other) in enumerate(zip(ids[:count], ids[count:], strict=True)):
            edit, drop, merge = {"id": id, "new_killed": at}, {"id": id, "drop": "x"}, {"id": id, "same_as": other}
            added = {"new_code": "141", "new_date": "2022-03-14", "new_killed": at}
            sheet.writerow([*[edit] * 4, *[drop] * 3, *[merge] * 2, added][at % 10])


def timings(folder: Path, size: int, count: int) -> Iterator[tuple[str, ...]]:
    with Store(str(folder / "eventmill.db"), create=True) as store:
        fill(store, size)
        write_corrections(store, folder / "corrections.csv", count)
    with Postgres(folder / "postgres") as server:
        url = server.new_database()
        for command in (
            "export review -o review.csv",
            "correct corrections.csv",
            "export events -o events.csv",
            "export events --uncorrected -o events.csv",
            "validate sheet --events 200 -o events.xlsx",
            "validate sheet -o reports.xlsx",
            "archive -o study.zip",
            "archive --verify study.zip",
            "db backup backup.db",
            "db copy POSTGRESQL",
            "db copy back.db --db POSTGRESQL",
            f"correct --undo 1-{count} --db POSTGRESQL",
            "correct corrections.csv --db POSTGRESQL",
            "db prune --text-older-than 90d",
        ):
            before = _children_cpu()
            measured = measure(*command.replace("POSTGRESQL", url).split(), cwd=folder)
            cpu = _children_cpu() - before
            yield f"`{command}`", f"{measured.seconds:.1f}", f"{cpu:.1f}", f"{measured.peak_bytes / 1e6:,.0f}"


def _children_cpu() -> float:
    """Of those that have ended, so not PostgreSQL's."""
    return os.times().children_user + os.times().children_system


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=1_000_000)
    parser.add_argument("--corrections", type=int, default=10_000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o711)  # Under root, PostgreSQL runs as another user.
        print_table(["Command", "Seconds", "Of CPU", "Peak MB"], timings(Path(name), asked.reports, asked.corrections))
