import json


def test_a_repeated_place_finds_the_stories_of_both(eventmill, processed_once):
    def found(*places):
        flags = (f"--place={place}" for place in places)
        lines = eventmill("stories", "--db", processed_once, "--json", "--limit=99", *flags).stdout.splitlines()
        return {json.loads(line)["id"] for line in lines}

    assert found("Kenya", "Peru") > found("Peru") != set()


def test_search_and_show(eventmill, processed_once):
    def stories(*arguments, **options):
        return eventmill("stories", "--db", processed_once, *arguments, **options)

    top = json.loads(stories("--json", "--limit", 1).stdout)
    assert f"BREAKING: {top['label']}" in stories(top["label"]).stdout.splitlines()[0]
    assert all(f"\n{name}:\n" in stories("--show", top["id"]).stdout for name in ("summary", "events"))
    assert json.loads(stories("--show", top["id"], "--since", top["version"], "--json").stdout)["articles"] == []
    assert "--show" in stories("--since", 3, status=1).stderr


def test_filters_and_paging(eventmill, processed_once):
    first = eventmill("stories", "--db", processed_once, "--region=Africa", "--since=2024-03", "--limit=1", "--json")
    assert "--offset 1 lists the next" in first.stderr
    later = eventmill("stories", "--db", processed_once, "--region=Africa", "--since=2024-03", "--offset=1", "--json")
    rows = list(map(json.loads, later.stdout.splitlines()))
    assert json.loads(first.stdout) not in rows
    assert min(row["end"] for row in rows) > "2024-03"
