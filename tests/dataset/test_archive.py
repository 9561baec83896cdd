import hashlib
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import eventmill
from eventmill.core.errors import DictionaryError, InputError
from tests.dataset.news import correct, tell

ARTICLES = """Day,Story
04/03/2024,Sudanese soldiers uprooted farmers in Nyala on Sunday.
05/03/2024,Kenyan police arrested union leaders in Mombasa on Monday.
06/03/2024,Spain condemned Venezuela on Tuesday.
07/03/2024,Chile accused Peru on Wednesday.
"""


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


@pytest.fixture
def archive(lite, command, tmp_path):
    tell(lite, "a", killed=3)
    tell(lite, "b", code="010")
    correct(lite, {"id": "a", "new_killed": 4})
    command("archive", "-o", "study.zip", "--root", "19", "--period", "day", "--country-codes", "gw")
    return tmp_path / "study.zip"


def test_an_archive_holds_the_study_and_no_text_unless_asked(archive, command, tmp_path):
    files = members(archive)
    assert files.keys() == {
        *("manifest.json", "events.csv", "events-uncorrected.csv", "reports.csv", "panel.csv", "documents.csv"),
        *("corrections.csv", "corrections.json", "codebook.md", "methods.md"),
    }
    assert b'"MLI","2024-03-14",1,0,0,0,1,-10,2,4,0,0,0,432' in files["panel.csv"]
    assert b"all the events that pass these filters: root 19. They number 1," in files["methods.md"]
    assert b"| `place_country_gw` | integer |" in files["codebook.md"]
    assert not any(b"Rebels attacked troops" in text or bytes(tmp_path) in text for text in files.values())
    assert "All 9 files" in command("archive", "--verify", archive)
    command("archive", "-o", archive, "--text")
    assert b"Rebels attacked troops" in members(archive)["reports.csv"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda files: files.update({"events.csv": b"id\n"}), "events.csv has been changed"),
        (lambda files: files.pop("panel.csv"), "panel.csv is missing"),
        (lambda files: files.update({"dictionaries/verbs.txt": b""}), "dictionaries/verbs.txt has been added"),
        (lambda files: files.pop("manifest.json"), "has no manifest.json"),
        (lambda files: files.update({"manifest.json": b"{}"}), "is not an archive's"),
    ],
)
def test_a_spoilt_archive_is_refused(archive, command, spoil, message):
    spoil(files := members(archive))
    rewrite(archive, files)
    assert message in command("archive", "--verify", archive, status=1)


def test_the_inputs_give_the_rows_again_with_the_studys_options_dictionaries_and_corrections(tmp_path, corenlp_url):
    (mine := tmp_path / "mine").mkdir()
    (mine / "codes.tsv").write_text("DISPLACE\tForced displacement\t184\n")
    (mine / "verbs.txt").write_text("--- UPROOT [DISPLACE] ---\nUPROOT\n")
    (articles := tmp_path / "articles.csv").write_text(ARTICLES)
    path, machine = tmp_path / "study.zip", {"corenlp_url": corenlp_url, "cores": 1}
    reading = {"columns": "text=Story,date=Day", "date_order": "dmy"}
    with eventmill.Mill(tmp_path / "study.db", dictionaries=mine, **reading, **machine) as mill:
        mill.run(articles)
        (displaced,) = mill.events(code="DISPLACE")
        assert (displaced["label"], displaced["place"]) == ("Forced displacement", "Nyala")
        mill.delete(mill.documents()[-1]["key"])
        mill.add_region("Study", ["Sudan", "Kenya"])
        mill.correct([{"id": displaced["id"], "new_killed": 2}, {"new_code": "DISPLACE", "new_place": "Kisumu"}])
        rows = mill.archive(path, region="Study")
        (mine / "verbs.txt").write_text("")
        with pytest.raises(DictionaryError, match="have changed since"):
            mill.archive(path)
    reader = eventmill.Mill(tmp_path / "unused.db", **machine)
    assert reader.verify(path, articles)["rows"] == rows
    assert (rows["events.csv"], rows["documents.csv"]) == (3, 3)

    files = members(path)
    manifest = json.loads(files["manifest.json"])
    files["events.csv"] = files["events.csv"].replace(b"Nyala", b"Kutum")
    manifest["files"]["events.csv"] = hashlib.sha256(files["events.csv"]).hexdigest()
    rewrite(path, files | {"manifest.json": json.dumps(manifest)})
    with pytest.raises(InputError, match=r"Of the 3 rows of events\.csv, 1 were not given again"):
        reader.verify(path, articles)
    articles.write_text(ARTICLES.replace("Spain", "Italy"))
    with pytest.raises(InputError, match=r"not the same to the byte: articles\.csv"):
        reader.verify(path, articles)
