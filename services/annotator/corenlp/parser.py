"""Sentences in, trees out."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ...core.errors import OutageError, ParseFailedError, ParserError
from ...core.meter import Meter
from ...core.records import UNPARSED, Stage
from ...core.settings.pipeline import ParserSettings
from .clients import Address, Client, HttpClient, StanzaClient
from .properties import PROPERTIES, VERSION

GIVEN_UP = f"{UNPARSED})"
HARMLESS = "It works."
LONGEST_SENTENCE = 2_000
REQUEST_CHARACTERS = 16_000
"""About a hundred sentences. Fewer pay for each request, and more fill Java's young heap."""
_BREAKS_A_REQUEST = re.compile("[\n\r\v\f\x85\u2028\u2029\ud800-\udfff]")


class Sentence(msgspec.Struct):
    line: int
    parse: str


class Reply(msgspec.Struct):
    sentences: list[Sentence]


class Parser:
    def __init__(self, url: str, settings: ParserSettings) -> None:
        self.url = url
        self._client: Client = (StanzaClient if settings.stanza else HttpClient)(Address(url), settings.parse_timeout)

    def parse(self, sentences: Sequence[str], meter: Meter | None = None) -> list[str]:
        """A one-line Penn tree for each: flat `(X ...)` if it is too long or deep, empty if it has no words."""
        trees = ["" if len(sentence) <= LONGEST_SENTENCE else GIVEN_UP for sentence in sentences]
        meter = meter or Meter(Stage.ANNOTATOR)
        for numbers in _requests(sentences):
            text = "\n".join(_BREAKS_A_REQUEST.sub(" ", sentences[number]) for number in numbers)
            with meter.step("parse"):
                reply = self._client.annotate(text, PROPERTIES)
            with meter.step("decode"):
                # Some lines give no sentence, so pair by the reply's own line numbers.
                for sentence in _decode(reply):
                    trees[numbers[sentence.line - 1]] = sentence.parse
        return trees


def _decode(reply: bytes | dict[str, Any]) -> list[Sentence]:
    try:
        decoded = msgspec.json.decode(reply, type=Reply) if isinstance(reply, bytes) else msgspec.convert(reply, Reply)
    except msgspec.DecodeError as error:
        raise ParseFailedError(f"CoreNLP's answer held no trees: {error}.") from None
    return decoded.sentences


def _requests(sentences: Sequence[str]) -> Iterator[list[int]]:
    numbers: list[int] = []
    size = 0
    for number, sentence in enumerate(sentences):
        if sentence.strip() and len(sentence) <= LONGEST_SENTENCE:
            numbers.append(number)
            size += len(sentence)
        if size >= REQUEST_CHARACTERS:
            yield numbers
            numbers, size = [], 0
    if numbers:
        yield numbers


def check_server(parser: Parser) -> None:
    """The server says that it is ready even when its models did not load, so ask it for a tree."""
    try:
        parser.parse([HARMLESS])
    except OutageError as error:
        raise ParserError(str(error)) from error
    except ParseFailedError as error:
        raise ParserError(f"The server cannot parse. It must be CoreNLP 4 with its English models. {error}") from error


class TreeKeys:
    """Names trees in the store. Another server's version is unknown, so its trees are kept apart from ours."""

    def __init__(self, settings: ParserSettings) -> None:
        parser = json.dumps(["external" if settings.corenlp_url else VERSION, PROPERTIES])
        self._salt = hashlib.blake2b(parser.encode(), digest_size=16).digest()

    def of(self, text: str) -> bytes:
        return hashlib.blake2b(text.encode(), digest_size=16, salt=self._salt).digest()
