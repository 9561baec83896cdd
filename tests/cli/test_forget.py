def test_an_input_is_checked_listed_spared_and_forgotten(eventmill, tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "a.csv").write_text("title,Day\nChile praises Peru,2024-03-14\n")
    (tmp_path / "news" / "bad.csv").write_text("title,date\nKenya warns Somalia,soon\n")
    assert "would be lost" in eventmill("run", "news", "-o", "news/bad.csv", status=1).stderr
    assert "Check a.csv: Its article has no date" in eventmill("ingest", "news", status=3).stderr
    status = eventmill("status").stdout
    assert ("--columns date=NAME" in status, "): 0 documents, 1 unread" in status) == (True, True)
    assert "Forgot a.csv, and removed 1 document." in eventmill("forget", "a.csv").stderr
