"""Takes the manual's pictures of the pages, on the example corpus: `python -m benchmarks.screenshots`."""

import shutil
import tempfile
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

import eventmill
from eventmill.api.context import Context
from eventmill.api.server import answering, listen
from eventmill.core.metrics import Metrics
from eventmill.core.store.database import Store

from .common import ROOT

PICTURES = {"now": ("/", 770), "events": ("/events", 1400)}
"""Each one's address, and how much of the page it shows."""
WIDTH, SCALE = 1280, 1.25


def photograph(url: str, folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=SCALE)
        for name, (path, height) in PICTURES.items():
            page.set_viewport_size({"width": WIDTH, "height": height})
            page.goto(url + path)
            page.screenshot(path=folder / f"{name}.png")


@click.command()
@click.option("--folder", type=click.Path(exists=True, path_type=Path), default=ROOT / "docs" / "images")
def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with eventmill.Mill(Path(scratch, "news.db"), port=0) as mill:
            mill.run(ROOT / "examples" / "news.jsonl")
        with Store(mill.settings.db) as store, listen(mill.settings) as listener:
            context = Context(
                store=store, settings=mill.settings, wake=lambda: None, explain=lambda *_: [], metrics=Metrics()
            )
            with answering(context, listener) as url:
                photograph(url, folder)


if __name__ == "__main__":
    main()
