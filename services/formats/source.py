"""What a reader is given, and what it gives back."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from ..core.errors import InputError
from ..core.records import Rejection
from ..core.settings.inputs import InputSettings
from .document import MB, RECORD_FACTOR, has_surrogates, safe, too_large

ALWAYS_ALLOWED = 100 * MB
CUT_SHORT = "it is cut short. Download or copy it again"
ENTITIES = "it declares XML entities, which can expand without bound. Remove its <!ENTITY> lines"


class Record(NamedTuple):
    """One article as its file has it. In a format without lines, `line` is its row or its number."""

    line: int
    fields: Mapping[str, Any]
    parses: list[tuple[str, str]] | None = None


Records = Iterator[Record | Rejection]


def filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields less those that the format provides for but the article lacks."""
    return {name: value for name, value in fields.items() if value or name == "text"}


class Allowance:
    """How much may be unpacked from one file, added over all the archives within it."""

    def __init__(self, packed_size: int, settings: InputSettings) -> None:
        self.limit = max(ALWAYS_ALLOWED, packed_size * settings.max_expansion)
        self._sizes: Counter[str] = Counter()
        self._total = 0

    def spend(self, name: str, size: int) -> None:
        """Note that an archive unpacks to at least this size. Reading it again costs nothing more."""
        more = max(size - self._sizes[name], 0)
        self._sizes[name] += more
        self._total += more
        if self._total > self.limit:
            raise InputError(
                f"it unpacks to more than {self.limit // MB:,} MB, the limit for an archive of its size. "
                "If you trust it, unpack it or raise --max-expansion"
            )


@dataclass(frozen=True)
class Source:
    """A file, or a member of an archive, that can be opened any number of times."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    settings: InputSettings
    allowance: Allowance
    on_format: Callable[[str], object]
    """Hears the name of each format that is found in it."""

    @property
    def record_limit(self) -> int:
        return int(self.settings.max_document_mb * MB * RECORD_FACTOR)

    @property
    def encoding(self) -> str:
        return self.settings.encoding

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """Bytes that do not decode come through marked, so that `record` can reject just the article that has them."""
        with self.open() as stream:
            yield io.TextIOWrapper(stream, self.encoding, "surrogateescape")

    def lines(self) -> Iterator[str]:
        """The lines, in bounded memory: one that is too long is cut to `record_limit` characters."""
        limit = self.record_limit
        with self.text() as text:
            while line := text.readline(limit):
                rest = line
                while len(rest) == limit and not rest.endswith("\n"):
                    rest = text.readline(limit)
                yield line.lstrip("\ufeff")  # Files that were joined have a byte-order mark at each joint.

    def whole(self) -> bytes:
        limit = int(self.settings.max_file_mb * MB)
        with self.open() as stream:
            content = stream.read(limit + 1)
        if len(content) > limit:
            raise InputError(self.file_too_large)
        return content

    def whole_text(self) -> str:
        try:
            return self.whole().decode(self.encoding).lstrip("\ufeff")
        except UnicodeError:
            raise InputError(self.wrong_encoding) from None

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats with their index at the end. Inside an archive they have to be read whole."""
        with self.open() as stream:
            if stream.seekable():
                yield stream
                return
        yield io.BytesIO(self.whole())

    def record(self, line: int, fields: Mapping[str, Any], raw: str) -> Record | Rejection:
        """The fields, provided that the text they were cut from is sound."""
        fault = self.fault_in(raw)
        return self.reject(line, fault) if fault else Record(line, fields)

    def fault_in(self, raw: str) -> str | None:
        if len(raw) >= self.record_limit - 1:
            return too_large(self.settings)
        return self.wrong_encoding if has_surrogates(raw) else None

    def reject(self, line: int | None, reason: str) -> Rejection:
        return Rejection(origin=safe(self.name), line=line, reason=safe(reason))

    def pass_over(self, line: int | None, reason: str) -> Rejection:
        """For what is no article and was never meant as one, such as a picture in a crawl."""
        return Rejection(origin=safe(self.name), line=line, reason=safe(reason), harmless=True)

    @property
    def file_too_large(self) -> str:
        return (
            f"it is past the limit of {self.settings.max_file_mb:g} MB for its format. Split it, or raise --max-file-mb"
        )

    @property
    def wrong_encoding(self) -> str:
        return (
            f"it is not {self.encoding.upper()} text. Save it as UTF-8, or name its encoding: "
            "--encoding cp1252 for most files from Windows, --encoding utf-16 for Excel's Unicode text"
        )
