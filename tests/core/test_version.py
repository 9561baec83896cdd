import pytest

from eventmill.core.models import MODELS
from eventmill.core.version import CODING, PACKAGE, meaning


@pytest.mark.parametrize(
    ("name", "before", "alike", "unlike"),
    [
        ("a.py", 'def f():\n    return "#"\n', 'def f():\r\n    """New."""\r\n\r\n    return "#"  # Why\r\n', "f = 1"),
        ("a.toml", 'words = ["a"]\n', '# Why\r\nwords = [\r\n"a",\r\n]', 'words = ["b"]\n'),
        ("a.actors.txt", "CHAD [TCD]\n", "# Why\r\nCHAD [TCD] # So\r\n", "CHAD [TCDGOV]\n"),
        ("a.verbs.txt", "# Old\nHIT\n", "# New\r\nHIT\r\n", "# Two\n# lines\nHIT\n"),
    ],
)
def test_only_what_can_change_a_report_changes_the_version(name, before, alike, unlike):
    assert meaning(name, before.encode()) == meaning(name, alike.encode()) != meaning(name, unlike.encode())


def test_the_version_covers_code_word_lists_dictionaries_and_weights():
    assert all(list(PACKAGE.glob(pattern)) for pattern in CODING)
    covered = {path.name for pattern in CODING for path in PACKAGE.glob(pattern)}
    assert covered >= {
        "judge.py",
        "dates.toml",
        "people.actors.txt",
        "adapters.safetensors",
        "gate.json",
        "edition.json",
    }


def test_the_trained_files_are_small():
    assert sum(path.stat().st_size for path in MODELS.iterdir()) < 5_000_000
