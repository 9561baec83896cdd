import pytest


def test_an_input_is_checked_listed_spared_and_forgotten(eventmill, tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "a.csv").write_text("title,Day\nChile praises Peru,2024-03-14\n")
    (tmp_path / "news" / "bad.csv").write_text("title,date\nKenya warns Somalia,soon\n")
    assert "would be lost" in eventmill("run", "news", "-o", "news/bad.csv", status=1).stderr
    assert "Check a.csv: Its article has no date" in eventmill("ingest", "news", status=3).stderr
    status = eventmill("status").stdout
    assert ("--columns date=NAME" in status, "): 0 documents, 1 unread" in status) == (True, True)
    assert "Forgot a.csv, and removed 1 document." in eventmill("forget", "a.csv").stderr


@pytest.mark.parametrize(
    ("content", "flags", "status"),
    [
        ("title,Day\nChile praises Peru,2024-03-14\n", [], 3),
        ("title,Day\nChile praises Peru,2024-03-14\n", ["--dry-run"], 3),
        ("title,desk\nChile praises Peru,world\n", [], 0),
    ],
)
def test_a_file_that_holds_more_than_was_read_changes_the_exit_status(eventmill, tmp_path, content, flags, status):
    (tmp_path / "a.csv").write_text(content)
    done = eventmill("ingest", "a.csv", *flags, status=status)
    assert "has no date" in done.stdout + done.stderr
