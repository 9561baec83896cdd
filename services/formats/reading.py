"""Reads any input as documents. A bad record or file is a rejection, and never stops the others."""

import codecs
import dataclasses
import importlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import IO

from ..core.errors import EventmillError, InputError, SettingError, raise_if_disk_full
from ..core.records import Document, Rejection
from ..core.settings.inputs import InputSettings
from .archives import Watched, gunzipped, members
from .columns import MissingColumnError, NoArticleError, check_choices, check_not_events, read_choices, split_record
from .date_order import AmbiguousDateError, order_shown_by
from .document import default_language, make_document
from .inputs import MONGODB_SCHEMES, Input, find_inputs
from .recognition import GZIP, WITH_COLUMNS, ZIP, recognise
from .source import Allowance, Record, Records, Source
from .survey import Survey

__all__ = ["Input", "find_inputs", "read_input"]

MAX_NESTING = 3
Results = Iterator[Document | Rejection]


def read_input(
    given: Input,
    settings: InputSettings,
    on_position: Callable[[int], None] = lambda _: None,
    survey: Survey | None = None,
) -> Results:
    """Stream the documents. `on_position` hears how many of `given.size` bytes have been read."""
    check_settings(settings)
    survey = survey or Survey(settings)
    allowance = Allowance(given.size, settings)
    source = Source(given.name, partial(_open, given.path, on_position), settings, allowance, survey.formats.setdefault)
    if given.url and given.url.startswith(MONGODB_SCHEMES):
        from .readers.mongodb import read_collection

        source.on_format("MongoDB")
        return _guarded(source, _documents(source, partial(read_collection, given.url), survey), survey)
    return _guarded(source, _read_file(source, survey), survey)


def check_settings(settings: InputSettings) -> None:
    """Raise SettingError now for what would spoil every record."""
    read_choices(settings.columns)
    default_language(settings)
    try:
        "".encode(codecs.lookup(settings.encoding).name)
    except LookupError:
        raise SettingError(f"--encoding {settings.encoding} is not known. Try utf-8, cp1252 or utf-16.") from None


@contextmanager
def _open(path: Path | None, on_position: Callable[[int], None]) -> Iterator[IO[bytes]]:
    if path is None:
        raise InputError("an address cannot be read as a file. Save the page first, or follow a feed with --feeds")
    if path.is_dir():
        next(path.iterdir(), None)  # Raises if the folder is closed to this user.
        raise InputError("the folder holds no files")
    with path.open("rb") as stream:
        yield io.BufferedReader(Watched(stream, on_position, seekable=True))


def _read_file(source: Source, survey: Survey, depth: int = 0, unpacked: bool = False) -> Results:
    found = recognise(source, unpacked=unpacked)
    source.on_format(found.label)
    if found in (GZIP, ZIP) and depth == MAX_NESTING:
        raise InputError(f"its archives are nested more than {MAX_NESTING} deep. Unpack it first")
    if found == GZIP:
        yield from _read_file(gunzipped(source), survey, depth + 1, unpacked=True)
    elif found == ZIP:
        for member in members(source):
            yield from _guarded(member, _read_file(member, survey, depth + 1), survey)
    else:
        read = importlib.import_module(f".readers.{found.reader}", __package__).read
        if found in WITH_COLUMNS and source.settings.columns:
            check_choices((r.fields for r in read(source) if isinstance(r, Record)), source.settings.columns)
        yield from _documents(source, read, survey, has_columns=found in WITH_COLUMNS)


def _guarded(source: Source, results: Results, survey: Survey) -> Results:
    """Whatever stops a file becomes the rejection of its remainder."""
    count = 0
    try:
        for result in results:
            count += 1
            yield result
        if not count:
            raise InputError("it holds no articles")
    except InputError as error:
        yield _refusal(source, None, error, survey)
    except FileNotFoundError:
        yield source.reject(None, "there is no such file or folder. Check the name")
    except PermissionError:
        yield source.reject(None, "permission to read it was denied. Close it in other programs, or ask for access")
    except (EventmillError, ImportError):
        raise
    except Exception as error:  # Each library has its own errors for a damaged file, and few list them all.
        raise_if_disk_full(error)
        cause = " ".join(str(error)[:200].split()) or type(error).__name__
        yield source.reject(None, f"it is cut short or damaged ({cause}). Download or copy it again")


def _documents(source: Source, read: Callable[[Source], Records], survey: Survey, has_columns: bool = True) -> Results:
    @cache
    def settled() -> InputSettings:
        """The settings with the date order that the file shows. It costs a second reading, so only on demand."""
        return dataclasses.replace(source.settings, date_order=order_shown_by(_dates(source, read)))

    for index, record in enumerate(read(source)):
        if isinstance(record, Rejection):
            yield record
            continue
        if index == 0:
            check_not_events(record.fields)
        try:
            try:
                document = make_document(record.fields, source.settings, record.parses)
            except AmbiguousDateError:
                document = make_document(record.fields, settled(), record.parses)
        except InputError as error:
            survey.see_columns(record.fields if has_columns else ())
            yield _refusal(source, record.line, error, survey)
        else:
            yield survey.see(record.fields, document, has_columns=has_columns)


def _refusal(source: Source, line: int | None, error: InputError, survey: Survey) -> Rejection:
    if isinstance(error, MissingColumnError):
        survey.see_columns(error.names)
    return (source.pass_over if isinstance(error, NoArticleError) else source.reject)(line, str(error))


def _dates(source: Source, read: Callable[[Source], Records]) -> Iterator[object]:
    with suppress(Exception):  # The first reading reports it on getting there.
        for record in read(source):
            if isinstance(record, Record):
                yield split_record(record.fields, source.settings.columns).fields.get("date")
