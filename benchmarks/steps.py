"""Where the time of one run goes, and how much of it more cores could not share."""

import argparse
import tempfile
import time
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.common import ONE_DAY, print_table
from eventmill import Mill

MAIN = "main process: read, dispatch"
JAVA = "annotator: parse"
SERIAL = "clusterer", MAIN


def spent(corpus: Path) -> dict[str, float]:
    """Workers' seconds in each step, and the main process's seconds of CPU."""
    with tempfile.TemporaryDirectory() as folder, Mill(Path(folder, "eventmill.db")) as mill:
        started = time.process_time()
        steps = mill.run(corpus)["step_seconds"]
        main = time.process_time() - started
    return {f"{stage}: {step}": seconds for stage in steps for step, seconds in steps[stage].items()} | {MAIN: main}


def plot(seconds: dict[str, float], path: Path) -> None:
    names = sorted(seconds, key=seconds.__getitem__)
    colours = ["#c0442a" if name.startswith(SERIAL) else "#e9a865" if name == JAVA else "#14707d" for name in names]
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(names, [seconds[name] for name in names], color=colours), fmt="%.1f", padding=3)
    axes.set_xlabel("Seconds, added over workers. Amber is Java; red is done by one process")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=ONE_DAY)
    parser.add_argument("--plot", type=Path, default=Path("time.png"))
    options = parser.parse_args()
    seconds = spent(options.corpus)
    plot(seconds, options.plot)
    total = sum(seconds.values())
    parts = {part: sum(seconds[name] for name in seconds if name.startswith(part)) for part in SERIAL}
    rows = ([part, f"{own:.1f}", f"{own / total:.1%}", f"{total / own:.0f}"] for part, own in parts.items())
    print_table(["Done by one process", "Seconds", "Share", "Cores at which it is the limit"], rows)


if __name__ == "__main__":
    main()
