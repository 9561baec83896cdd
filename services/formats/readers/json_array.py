"""JSON that is not one record a line: a list, objects spread over lines, or an object that wraps a list."""

import json
from collections.abc import Iterator
from typing import IO, Any

from ...core.errors import InputError
from ..document import MB, has_surrogates, too_large
from ..source import Records, Source
from .json_lines import as_record, unwrap

BETWEEN = " \t\n,[]\ufeff"
CHUNK = 1 << 16


def read(source: Source) -> Records:
    with source.text() as text:
        for line, raw, value in _Values(text, source):
            if isinstance(value, json.JSONDecodeError):
                yield source.reject(line, f"it is not valid JSON ({value.msg}). Mend or remove the record")
            elif has_surrogates(raw):
                yield source.reject(line, source.wrong_encoding)
            else:
                for item in unwrap(value):
                    is_too_large = len(raw) > source.record_limit and len(str(item)) > source.record_limit
                    yield (
                        source.reject(line, too_large(source.settings))
                        if is_too_large
                        else as_record(source, line, item)
                    )


class _Values:
    """Decodes one value at a time, with its line and its text, so that a list of any length streams."""

    def __init__(self, text: IO[str], source: Source) -> None:
        self.text, self.source = text, source
        self.buffer, self.indent, self.line, self.open_lists = "", "", 1, 0

    def __iter__(self) -> Iterator[tuple[int, str, Any]]:
        decode = json.JSONDecoder(strict=False).raw_decode
        while True:
            skipped = self._take(len(self.buffer) - len(self.buffer.lstrip(BETWEEN)))
            self.open_lists += skipped.count("[") - skipped.count("]")
            try:
                value, end = decode(self.buffer)
            except json.JSONDecodeError as error:
                # After a bad record, the next is the one that starts a line at the same depth.
                value, end = error, self.buffer.find(f"\n{self.indent}{{", max(error.pos - len(self.indent) - 1, 0))
                if end < 0 and self._read_more():
                    continue
                if end < 0:
                    return self._check_end(error)
            line = self.line
            yield line, self._take(end), value

    def _take(self, count: int) -> str:
        taken, self.buffer = self.buffer[:count], self.buffer[count:]
        self.line += taken.count("\n")
        self.indent = (self.indent + taken[-100:]).rpartition("\n")[2][-100:]
        return taken

    def _read_more(self) -> bool:
        room = int(self.source.settings.max_file_mb * MB) + 1 - len(self.buffer)
        if room <= 0:
            raise InputError(f"from line {self.line} on it is not valid JSON, or {self.source.file_too_large}")
        more = self.text.read(min(room, max(CHUNK, len(self.buffer))))
        self.buffer += more
        return bool(more)

    def _check_end(self, error: json.JSONDecodeError) -> None:
        if self.buffer or self.open_lists > 0:
            where = f"line {self.line + error.lineno - 1}: {error.msg}"
            raise InputError(f"it is cut short or not valid JSON ({where}). Mend it, or save it again")
