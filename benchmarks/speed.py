"""Whole runs on an empty database, as ratios to the baseline measured beside them.

With `--parse-all` and `--recode` it also checks that each gives the reports of the plain run.
"""

import argparse
import filecmp
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.baseline import baselines
from benchmarks.common import ONE_DAY, US_POLITICS, Measured, measure, print_table, read_articles, text_bytes

HEADER = [
    "Run",
    "Seconds",
    "kB/s",
    "Baseline kB/s",
    "Ratio",
    "Peak GB",
    "Cores busy",
    "Java, workers, main CPU s",
    "Note",
]


class Timed(NamedTuple):
    name: str
    run: Measured
    size: int
    baseline: float
    note: str

    @property
    def ratio(self) -> float:
        return self.size / self.run.seconds / self.baseline


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path, default=[ONE_DAY, US_POLITICS])
    parser.add_argument("--parse-all", action="store_true", help="also run the first corpus with --parse-all")
    parser.add_argument("--recode", action="store_true", help="also recode the first corpus")
    parser.add_argument("--rounds", type=int, default=3, help="each times the baseline again; the median is shown")
    options, timings = parser.parse_args(), defaultdict(list)
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory() as folder:
            for timed in _round(Path(folder), options):
                timings[timed.name].append(timed)
                print(f"{timed.name}: {timed.run.seconds:.1f} s, {timed.ratio:.1f} times", file=sys.stderr)
    print_table(HEADER, (_row(sorted(own, key=lambda timed: timed.ratio)) for own in timings.values()))


def _round(folder: Path, options: argparse.Namespace) -> Iterator[Timed]:
    corpora = list(map(read_articles, options.corpora))
    measured = zip(options.corpora, map(text_bytes, corpora), map(len, corpora), baselines(*corpora), strict=True)
    for number, (path, size, count, baseline) in enumerate(measured):
        db, name = folder / f"{number}.db", path.name.partition(".")[0]
        run = measure("run", path, "--db", db)
        stages = re.findall(r"over all workers: (.*)\.", run.said)[0]
        yield Timed(name, run, size, baseline, f"{stages}; {db.stat().st_size / count / 1000:.1f} kB stored an article")
        if number:
            continue
        plain = _reports(db, folder / "plain.jsonl")
        for label, asked, arguments in (
            ("recode", options.recode, ("recode", "--db", db)),
            ("--parse-all", options.parse_all, ("run", path, "--parse-all", "--db", folder / "all.db")),
        ):
            if asked:
                run = measure(*arguments)
                same = filecmp.cmp(plain, _reports(arguments[-1], folder / "other.jsonl"), shallow=False)
                yield Timed(f"{name}, {label}", run, size, baseline, "same reports" if same else "OTHER REPORTS")


def _reports(db: object, path: Path) -> Path:
    measure("export", "reports", "--db", db, "-o", path)
    return path


def _row(in_order: list[Timed]) -> list[str]:
    name, run, size, baseline, note = median = in_order[(len(in_order) - 1) // 2]
    cpu = ", ".join(f"{run.cpu_seconds.get(part, 0):.0f}" for part in ("java", "workers", "main"))
    ratio = f"{median.ratio:.1f} ({in_order[0].ratio:.1f} to {in_order[-1].ratio:.1f})"
    figures = (f"{run.seconds:.1f}", f"{size / run.seconds / 1000:.0f}", f"{baseline / 1000:.1f}", ratio)
    return [name, *figures, f"{run.peak_bytes / 1e9:.2f}", f"{run.busy:.0%}", cpu, note]


if __name__ == "__main__":
    main()
