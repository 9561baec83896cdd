"""Finds the dictionary files in a folder or a PETRARCH2 config file, and tells what each holds."""

import configparser
import re
from collections import defaultdict
from pathlib import Path

from ..core.errors import DictionaryError
from .lines import Problem, read_lines

Files = dict[str, list[Path]]
"""Paths under `verb`, `actor`, `agent`, `discard`, `issue` and `code`. A sort that has none gives an empty list."""

_CONFIG_KEYS = {
    "verb": "verbfile_name",
    "actor": "actorfile_list",
    "agent": "agentfile_name",
    "discard": "discardfile_name",
    "issue": "issuefile_name",
}
_NAMED = re.compile(rf"(?<![a-z])({'|'.join(_CONFIG_KEYS)})")
_SIGNS = {
    "verb": re.compile(r"^---\s.*\[", re.MULTILINE),
    "issue": re.compile(r"^<ISSUE|\b[nv]:\w.*\[", re.MULTILINE),
    "agent": re.compile(r"\[~\w|\w~\]"),
    "actor": re.compile(r"\[[A-Z]{3}"),
}
OWN_CODES = "codes.tsv"
_BESIDE_CONFIG = (".", "dictionaries", "../dictionaries", "data/dictionaries")


def find_files(location: Path, problems: list[Problem]) -> Files:
    """The dictionaries that a folder holds or a config file lists. One file will do too. `codes.tsv` lies beside it."""
    if location.is_dir():
        files = _sort(sorted(path for path in location.glob("[!.]*.[tT][xX][tT]") if path.is_file()), problems)
    elif not location.is_file():
        raise DictionaryError(f"There are no dictionaries at {location}: no such folder or file. Check the path.")
    elif is_config(location):
        files = _read_config(location)
    else:
        files = _sort([location], problems) if location.name != OWN_CODES else {}
    if (codes := (location if location.is_dir() else location.parent) / OWN_CODES).is_file():
        files["code"] = [codes]
    if not any(files.values()):
        raise DictionaryError(
            f"{location} holds no dictionaries. Give a PETRARCH2 config file, or a folder of .txt files "
            "with verbs, actors, agents, discards or issues in their names."
        )
    return files


def is_config(location: Path) -> bool:
    return location.is_file() and any(line.text == "[Dictionaries]" for line in read_lines(location))


def config_of(files: Files) -> str:
    """A config file that lists these files, in their order, for when they lie beside it."""
    lines = (f"{key} = {','.join(path.name for path in files.get(sort, []))}\n" for sort, key in _CONFIG_KEYS.items())
    return "".join(["[Dictionaries]\n", *lines])


def _sort(paths: list[Path], problems: list[Problem]) -> Files:
    files: Files = defaultdict(list)
    for path in paths:
        if sort := _sort_by_name(path) or _sort_by_content(path):
            files[sort].append(path)
        else:
            advice = "if it is one, put verbs, actors, agents, discards or issues in its name"
            problems.append(
                Problem(path.name, 1, f"the file is left out: it does not look like a dictionary; {advice}")
            )
    return files


def _sort_by_name(path: Path) -> str | None:
    return next(reversed(_NAMED.findall(path.name.lower())), None)


def _sort_by_content(path: Path) -> str | None:
    text = "\n".join(line.text for line in read_lines(path))
    return next((sort for sort, sign in _SIGNS.items() if sign.search(text)), None)


def _read_config(config: Path) -> Files:
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string("\n".join(line.text for line in read_lines(config)), config.name)
    except configparser.Error as error:
        raise DictionaryError(f"{config} is not a PETRARCH2 config file: {error} Mend that line.") from error
    listed = {sort: (parser["Dictionaries"].get(key) or "").split(",") for sort, key in _CONFIG_KEYS.items()}
    return {sort: [_locate(config, name.strip()) for name in names if name.strip()] for sort, names in listed.items()}


def _locate(config: Path, name: str) -> Path:
    for folder in _BESIDE_CONFIG:
        if (path := config.parent / folder / name).is_file():
            return path
    raise DictionaryError(f"{config} lists {name}, which is not there. Put it beside that file or give its full path.")
