"""All that the rest of eventmill knows of the parser. Only the annotator knows that it is CoreNLP."""

from contextlib import AbstractContextManager
from typing import Protocol, Self

from ..core.settings.pipeline import ParserSettings
from .corenlp.install import PARTS
from .corenlp.parser import Parser
from .corenlp.process import HEAP_MB, HEAP_MB_PER_THREAD
from .corenlp.properties import VERSION
from .corenlp.server import CoreNLPServer

PARSER_VERSION, PARSER_PARTS = VERSION, PARTS
PARSER_MB, PARSER_MB_PER_THREAD = HEAP_MB + 200, HEAP_MB_PER_THREAD
"""The memory that a server takes."""


class ParserServer(Protocol):
    """Starts on first use, and stops on leaving the `with` block."""

    wanted: bool

    @property
    def url(self) -> str: ...
    def warm_up(self) -> None: ...
    def lend(self) -> AbstractContextManager[str]: ...
    def take_restarts(self) -> int: ...
    def close(self) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_: object) -> None: ...


def parser_server(settings: ParserSettings, threads: int) -> ParserServer:
    return CoreNLPServer(settings, threads)


def parser_at(url: str, settings: ParserSettings) -> Parser:
    return Parser(url, settings)
