"""The table and the plot, from the trials that were saved."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median

from ..common import print_table
from .rivals import BASELINE, FILTER, TUNER

LATENCY = "trickle, latency"
BEST = "the best fixed"
CLOSE = 1.1

Results = dict[str, dict[str, list[float]]]
"""Seconds in each repeat, by workload and rival."""


def read_results(path: Path) -> Results:
    results: Results = defaultdict(lambda: defaultdict(list))
    for trial in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        results[trial["workload"]][trial["rival"]].append(trial["seconds"])
        if trial["workload"] == "trickle":
            results[LATENCY][trial["rival"]].append(trial["latency"])
    return results


def is_worth_repeating(row: dict[str, list[float]], rival: str) -> bool:
    """A fixed size that is far behind the best enters no comparison."""
    return rival == BASELINE or not rival.startswith("fixed") or min(row[rival]) < median(row[_best(row)]) * CLOSE


def print_tables(results: Results, rivals: list[str]) -> None:
    times = [[rival, *(_with_spread(row[rival]) for row in results.values())] for rival in rivals]
    tuners = [rival for rival in rivals if rival.startswith(TUNER)]
    others = [BEST, *(rival for rival in (BASELINE, FILTER) if rival in rivals)]
    with_best = {workload: row | {BEST: row[_best(row)]} for workload, row in results.items()}
    gains = [[f"{tuner} over {rival}", *_gains(with_best, tuner, rival)] for tuner in tuners for rival in others]
    print_table(["Seconds: median (least to most)", *results], times)
    print()
    print_table(["Gain in speed", *results, "mix"], gains)


def plot(results: Results, rivals: list[str], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2 * len(results) + 1.5, 0.3 * len(rivals) + 1.2), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for panel, (workload, row) in zip(panels, results.items(), strict=True):
        colours = ["#56b4e9" if rival.startswith(TUNER) else "#cccccc" for rival in rivals]
        panel.barh(rivals, [median(row[rival]) for rival in rivals], color=colours)
        for rival in rivals:
            panel.plot(row[rival], [rival] * len(row[rival]), "k.", markersize=4)
        panel.set_title(workload)
    panels[0].invert_yaxis()
    figure.supxlabel("Seconds; less is better. A bar is the median and a dot is one repeat.", fontsize="medium")
    figure.savefig(path, dpi=110)


def _best(row: dict[str, list[float]]) -> str:
    return min((rival for rival in row if rival.startswith("fixed")), key=lambda rival: median(row[rival]))


def _gains(results: Results, tuner: str, rival: str) -> list[str]:
    """By workload, and then the geometric mean over the times of whole jobs."""
    ratios = {workload: median(row[rival]) / median(row[tuner]) for workload, row in results.items()}
    mix = geometric_mean(ratio for workload, ratio in ratios.items() if workload != LATENCY)
    return [f"{ratio - 1:+.0%}" for ratio in (*ratios.values(), mix)]


def _with_spread(seconds: list[float]) -> str:
    return f"{median(seconds):.3g}" + f" ({min(seconds):.3g} to {max(seconds):.3g})" * (len(seconds) > 1)
