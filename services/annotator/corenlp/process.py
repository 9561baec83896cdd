"""One Java process that serves CoreNLP."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ...core.errors import ParserError
from .java import environment, readable
from .properties import PROPERTIES

START_SECONDS = 300
LONGEST_REQUEST = 200_000
HEAP_MB = 1_500
"""The models keep 0.7 GB alive. With a heap of 1 GB the server runs eight times slower, and says nothing."""
HEAP_MB_PER_THREAD = 100
_SHORT_OF_MEMORY = re.compile(r"memory|heap", re.IGNORECASE)
_LISTENING = re.compile(r"listening at .*:(\d+)")


class JavaProcess:
    def __init__(
        self,
        java: str,
        class_path: list[Path],
        threads: int,
        timeout: float,
        properties: Mapping[str, str] = PROPERTIES,
        heap_mb: int = HEAP_MB,
    ) -> None:
        """Start it. It listens on every interface and cannot be told not to: hence the password."""
        password = secrets.token_hex(24)
        folder = Path(tempfile.mkdtemp(prefix="eventmill-"))  # Only this user can read it.
        (folder / "properties").write_text("".join(f"{name}={value}\n" for name, value in properties.items()))
        arguments = [
            *("-username", "eventmill", "-password", password, "-port", "0", "-quiet", "-preload"),
            *("-threads", str(threads), "-timeout", str(int(timeout * 1000)), "-maxCharLength", str(LONGEST_REQUEST)),
            *("-serverProperties", "properties"),
        ]
        # In a file, since any user can read a command line.
        (folder / "arguments").write_text("\n".join(["edu.stanford.nlp.pipeline.StanfordCoreNLPServer", *arguments]))
        flags = _flags(threads, heap_mb + HEAP_MB_PER_THREAD * threads)
        command = [readable(java), *flags, "-cp", os.pathsep.join(map(readable, class_path)), "@arguments"]
        self._guard = subprocess.Popen(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("guard.py")), str(folder), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=readable(folder),
            env=environment(),
            start_new_session=True,
        )
        self._password = password
        paths: dict[str, str | Path] = {"--corenlp-dir": class_path[0], "JAVA_HOME": java, "TEMP": folder.parent}
        self._paths = {setting: readable(path) for setting, path in paths.items() if os.name == "nt"}
        self._log: deque[str] = deque(maxlen=5)
        self._port = ""
        self._settled = threading.Event()
        threading.Thread(target=self._read_log, daemon=True).start()

    def url(self) -> str:
        """Wait until it listens."""
        if not self._settled.wait(START_SECONDS) or not self._port:
            self.stop()
            said = " ".join(self._log)
            raise ParserError(f"CoreNLP did not start. {_cure(said, self._paths)} Java said: {said or 'nothing'}")
        return f"http://eventmill:{self._password}@127.0.0.1:{self._port}"

    def is_alive(self) -> bool:
        return self._guard.poll() is None

    def stop(self) -> None:
        assert self._guard.stdin
        with suppress(OSError, ValueError), self._guard.stdin as pipe:
            pipe.write(b"\n")  # Closing is not enough: a forked child may hold the pipe open.
        self._guard.wait()

    def _read_log(self) -> None:
        assert self._guard.stdout
        with self._guard.stdout as log:
            for raw in log:
                line = raw.decode(errors="replace").strip().replace(self._password, "***")
                self._log.append(line)
                if not self._port and (found := _LISTENING.search(line)):
                    self._port = found[1]
                    self._settled.set()
        self._settled.set()


def _cure(said: str, paths: Mapping[str, str]) -> str:
    """`paths` are those that Windows may have no short form of, by setting. Killed for memory, Java says nothing."""
    if not said or _SHORT_OF_MEMORY.search(said):
        return "It needs 2 GB of free memory."
    if unreadable := {setting: path for setting, path in paths.items() if not path.isascii()}:
        return (
            f"Java cannot open a path with letters that the system's language lacks: {', '.join(unreadable.values())}. "
            f"Set {' and '.join(unreadable)} to a folder whose path has only the letters A to Z."
        )
    return "Try another Java, by setting JAVA_HOME."


def _flags(threads: int, heap: int) -> list[str]:
    return [
        f"-Xmx{heap}m",
        f"-Xms{heap}m",
        f"-XX:ActiveProcessorCount={threads}",
        "-XX:+UseParallelGC",
        # Parsing is look-ups all over a large table. Where the system has huge pages, they miss far less.
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseTransparentHugePages",
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:-UsePerfData",  # It would copy the arguments, password and all, to a temporary file.
        "-Dsun.net.httpserver.nodelay=true",
        "-Djava.io.tmpdir=.",
    ]
