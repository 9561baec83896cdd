import json
import random
import tempfile
from contextlib import ExitStack
from itertools import product
from pathlib import Path

import click

from eventmill.core.settings import load_settings
from eventmill.runtime.machine import worker_count
from eventmill.tuner.policy import Policy

from .report import is_worth_repeating, plot, print_tables, read_results
from .rivals import make_rivals
from .trial import Rig
from .workloads import WORKLOADS, Workload, make_workload

SHORT = 3
MARGIN = 1.25
"""A short job is slower by the byte than a long one, and a rival may be faster than the tuner."""


def sized(rig: Rig, name: str, seconds: float, saved: Path) -> Workload:
    """A short trial tells how much makes a job of that many seconds here. The answer is kept for later runs."""
    scales = json.loads(saved.read_text()) if saved.exists() else {}
    if name not in scales:
        short = rig.trial(make_workload(name, rig.settings, SHORT), Policy(rig.settings))
        scales[name] = SHORT * MARGIN * seconds / short["seconds"]
        saved.write_text(json.dumps(scales))
    return make_workload(name, rig.settings, scales[name])


@click.command(context_settings={"show_default": True})
@click.option("--out", type=Path, default="build/tuning", help="Where the trials and the plot go.")
@click.option("--repeats", default=1, help="Trials of each rival. A fixed size 10% behind the best gets only one.")
@click.option("--seconds", default=60, help="How long each job should take at least.")
@click.option("--size", "sizes", multiple=True, default=(10, 50, 200, 800), help="The fixed batch sizes.")
@click.option("--prefetch", "prefetches", multiple=True, default=(2,), help="The prefetch tried with each.")
@click.option("--workload", "names", type=click.Choice(WORKLOADS), multiple=True, default=WORKLOADS)
@click.option("--all", "everyone", is_flag=True, help="Also Biryani's filter, and the tuner from each of its bounds.")
def main(
    out: Path, repeats: int, seconds: int, sizes: list[int], prefetches: list[int], names: list[str], everyone: bool
) -> None:
    """Compare the tuner with fixed batch sizes. Trials saved in --out for the same --seconds are not run again."""
    out.mkdir(parents=True, exist_ok=True)
    saved = out / f"{seconds}-seconds.jsonl"
    saved.touch()
    rivals = make_rivals(sizes, prefetches, everyone)
    with ExitStack() as stack:
        settings = load_settings(db=Path(stack.enter_context(tempfile.TemporaryDirectory())) / "trial.db")
        rig = Rig(settings, max(worker_count(settings), 2), stack)
        rig.trial(make_workload("changing", settings, 4), Policy(settings))  # Headlines are parsed, so Java warms up.
        workloads = {name: sized(rig, name, seconds, saved.with_suffix(".scales.json")) for name in names}
        for repeat, name in product(range(repeats), names):
            done = read_results(saved)[name]
            # Shuffled within a repeat, so that a drift in the machine's speed favours nobody.
            for rival in random.Random(f"{repeat} {name}").sample(list(rivals), len(rivals)):
                if rival not in done or (len(done[rival]) <= repeat and is_worth_repeating(done, rival)):
                    line = json.dumps({"workload": name, "rival": rival, **rig.trial(workloads[name], rivals[rival]())})
                    click.echo(line, err=True)
                    with saved.open("a", encoding="utf-8") as file:
                        print(line, file=file)
    results = {name: row for name, row in read_results(saved).items() if row.keys() >= rivals.keys()}
    print_tables(results, list(rivals))
    for name, row in results.items():
        if not name.startswith("trickle") and (least := min(map(min, row.values()))) < seconds:
            print(f"A {name} job took only {least:.0f} s. Delete {out}, and run this again on an idle machine.")
    plot(results, list(rivals), saved.with_suffix(".png"))


if __name__ == "__main__":
    main()
