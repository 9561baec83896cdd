import json


def test_a_listed_actor_can_be_given_a_code_and_applied(eventmill, tmp_path, corenlp_url):
    article = {"date": "2024-03-14", "text": "The Azure Front attacked Malian troops."}
    (tmp_path / "news.jsonl").write_text(json.dumps(article))
    eventmill("run", "news.jsonl", "--corenlp-url", corenlp_url)
    listed = eventmill("actors").stdout
    assert "\nAZURE_FRONT [MLIREB]  # 1: The Azure Front attacked" in listed

    eventmill("actors", "-o", "mine/actors.txt")
    assert (tmp_path / "mine" / "actors.txt").read_text() == listed
    assert "another name" in eventmill("actors", "-o", "mine/actors.txt", status=1).stderr
    (tmp_path / "mine" / "actors.txt").write_text(listed.replace("[MLIREB]", "[NERSEP]"))
    eventmill("recode", "--dictionaries", "mine", "--corenlp-url", corenlp_url)
    assert json.loads(eventmill("export", "reports").stdout)["source"] == "NERSEP"
    assert eventmill("actors").stdout == ""
