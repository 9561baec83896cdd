"""Runs the study in docs/analysis.md as it is printed, and fills in its sheets where people would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pandas

from tests.needs import need

ARTICLES = 16
"""Of those with deaths in their headlines, so that coding them twice is quick."""


def review(folder):
    sheet = pandas.read_excel(folder / "review.xlsx", dtype=object, engine="openpyxl")
    deadliest = pandas.to_numeric(sheet.killed).fillna(0).idxmax()
    sheet.loc[deadliest, "new_killed"] = 1_000
    sheet.loc[sheet.index.drop(deadliest)[0], "drop"] = "yes"
    sheet.to_excel(folder / "review.xlsx", index=False)


def judge(folder):
    for name, wrong in (("ann.xlsx", [0]), ("bo.xlsx", [0, 1])):
        sheet = pandas.read_excel(folder / name, dtype=object, engine="openpyxl").assign(answer="yes", duplicate="no")
        sheet.loc[wrong, "answer"] = "no"
        sheet.to_excel(folder / name, index=False)


BEFORE = {"eventmill correct": review, "eventmill validate score": judge}


def test_from_wire_copy_to_an_archive_that_verifies(shared, examples, corenlp_url, tmp_path):
    need(shutil.which("Rscript"), "Install R (Debian: apt install r-base-core).")
    copy = re.findall(r"<DOC .*?</DOC>\n", (shared / "formats" / "gigaword_afp_20090531.sgml").read_text(), re.DOTALL)
    deadly = [article for article in copy if re.search(r"<HEADLINE>\n.*\bkill", article)]
    (tmp_path / "afp").mkdir()
    (tmp_path / "afp" / "20090531.sgml").write_text("".join(deadly[:ARTICLES]))
    page = (examples.parents[1] / "docs" / "analysis.md").read_text(encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "EVENTMILL_CORENLP_URL": corenlp_url, "EVENTMILL_CORES": "1"}
    programs, said = {"python": [sys.executable, "-"], "sh": ["sh", "-e"], "r": ["Rscript", "-"]}, ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        variables |= dict(re.findall(r'^(\w+)="(.*)"$', block, re.MULTILINE))
        for step in (step for command, step in BEFORE.items() if block.startswith(command)):
            step(tmp_path)
        done = subprocess.run(
            programs[language], input=block, text=True, cwd=tmp_path, env=variables, capture_output=True
        )
        assert done.returncode == 0, done.stderr
        said += done.stdout + done.stderr
    panel, before = (pandas.read_csv(tmp_path / name) for name in ("panel.csv", "uncorrected.csv"))
    assert panel.events.sum() == before.events.sum() - 1
    assert panel.killed.max() >= 1_000 > before.killed.max()
    assert set(panel.query("country == 'YEM'").place_country_gw) == {678}
    assert "Agreement of 2 judges" in said and "The inputs give the same rows" in said
    with ZipFile(tmp_path / "study.zip") as archive:
        assert archive.read("panel.csv") == (tmp_path / "panel.csv").read_bytes()
        assert "checked by 2 judges" in archive.read("methods.md").decode()
