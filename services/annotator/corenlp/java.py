"""Finds a Java, or fetches one into the user's cache folder."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from ...core.errors import ParserError, raise_if_disk_full

OLDEST = 11
FETCHED = "zulu-jre:21"
LONGEST_PATH = 32_768
FINISHED = "program.txt"
"""Written last. It says where in the folder the program is."""


def find_java() -> str:
    home = os.environ.get("JAVA_HOME")
    for java in (home and shutil.which("java", path=Path(home, "bin")), shutil.which("java")):
        if java and _version(java) >= OLDEST:
            return java
    folder = user_cache_path("eventmill").absolute() / "java"
    return _fetched(folder) or _fetch(folder)


def readable(path: str | Path) -> str:
    """On Windows, Java reads its command line in the system's code page. That has every letter of a short path."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(LONGEST_PATH)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, LONGEST_PATH):
            return short.value
    return str(path)


def environment() -> dict[str, str]:
    """Elsewhere, Java reads paths by the locale. That may know only ASCII, and Python then writes them in UTF-8."""
    return {**os.environ, "LC_ALL": "C.UTF-8"} if sys.getfilesystemencoding() == "utf-8" else dict(os.environ)


def _version(java: str) -> int:
    """0 for a `java` that does not run, such as the placeholder in macOS."""
    try:
        said = subprocess.run(
            [readable(java), "-version"], capture_output=True, timeout=60, check=True, env=environment()
        ).stderr
    except (OSError, subprocess.SubprocessError):
        return 0
    found = re.search(rb'version "(\d+)', said)
    return int(found[1]) if found else 0


def _fetched(folder: Path) -> str | None:
    """The Java that a finished download left here. Finding it takes no network."""
    try:
        java = str(folder / (folder / FINISHED).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    return java if _version(java) >= OLDEST else None


def _fetch(folder: Path) -> str:
    """The system lets go of the lock when its holder dies, so what lies there unfinished is nobody's."""
    import cjdk

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "fetch.lock"):
            if java := _fetched(folder):
                return java
            shutil.rmtree(folder / "download", ignore_errors=True)
            program = cjdk.java_home(jdk=FETCHED, cache_dir=folder / "download") / "bin" / "java"
            (folder / FINISHED).write_text(str(program.relative_to(folder)), encoding="utf-8")
            return str(program)
    except (cjdk.CjdkError, OSError) as error:
        raise_if_disk_full(error.__cause__ or error)
        raise ParserError(
            f"There is no Java {OLDEST} or later here, and one could not be fetched: {error}. "
            "Check the network and run the same command again, or install Java and set JAVA_HOME."
        ) from error
