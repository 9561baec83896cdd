"""How fast large files are read into documents, and in how much memory. Nothing is stored."""

import argparse
import multiprocessing
import os
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, cycle, takewhile, tee
from pathlib import Path

from benchmarks.common import ONE_DAY, print_table, read_articles
from benchmarks.downloads import WRITERS, Article
from eventmill.core.records import Document
from eventmill.core.settings.inputs import InputSettings
from eventmill.formats.reading import find_inputs, read_input

MB = 1_000_000
WHOLE = {"proquest.html": 50, "factiva.rtf": 10, "europresse.html": 50, "lexis.pdf": 35, "nyt.json": 150}
"""The formats that are read whole, each with ten times the MB of text in the largest download that is usual."""
TEXT_SHARE = {"crawl.warc": 0.05}
"""How much of a file is text, where that is little."""


def cpu_seconds() -> float:
    """With that of finished children, since Parquet is first tried in one."""
    return sum(os.times()[:4])


def read(path: Path) -> list[object]:
    """A row of the table, from a process that has done nothing else."""
    (given,) = find_inputs([path])
    started = cpu_seconds()
    documents = others = 0
    for result in read_input(given, InputSettings()):
        documents += isinstance(result, Document)
        others += not isinstance(result, Document)
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024
    speed = given.size / MB / (cpu_seconds() - started)
    return [path.name, round(given.size / MB), documents, others, f"{speed:.1f}", round(peak / MB)]


def measure(path: Path, articles: list[Article], size: float) -> list[object]:
    chosen, counted = tee(cycle(articles))
    sizes = takewhile(lambda total: total < size, accumulate(len(article["text"]) for article in counted))
    with path.open("wb") as file:
        file.writelines(WRITERS[path.name](article for _, article in zip(sizes, chosen, strict=False)))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        row = fresh.submit(read, path).result()
    path.unlink()
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mb", type=float, default=200, help="MB of text, for the formats that stream")
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    options, articles = parser.parse_args(), read_articles(ONE_DAY)
    sizes = {
        name: min(WHOLE.get(name, options.mb), options.mb * TEXT_SHARE.get(name, 1)) * MB for name in options.formats
    }
    with tempfile.TemporaryDirectory() as folder:
        rows = (measure(Path(folder, name), articles, size) for name, size in sizes.items())
        print_table(("Format", "MB", "Documents", "Left out", "MB a second of CPU", "Peak memory, MB"), rows)


if __name__ == "__main__":
    main()
