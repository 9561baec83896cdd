"""Files that are uploaded: previewed, stored, and followed to the end."""

import dataclasses
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, get_args

from flask import Blueprint, abort, redirect, render_template, request, url_for
from sqlalchemy import Connection, func, select
from werkzeug import Response
from werkzeug.exceptions import TooManyRequests

from ...core.errors import SettingError
from ...core.records import CODED_LANGUAGE, State
from ...core.settings import Settings
from ...core.settings.inputs import DateOrder
from ...core.store.input_tables import input_documents, inputs
from ...core.store.inputs import brought_by, load_inputs
from ...core.store.schema import progress
from ...formats.columns import USUAL_NAMES
from ...formats.document import safe
from ...formats.inputs import Input
from ...formats.reading import check_settings
from ...query.filters import Filters
from ...query.kinds import EVENTS
from ...query.selection import Selection, count_rows
from ...query.unread import unread_files
from ...runtime.ingest import Ingest
from ...runtime.preview import Preview, preview
from ..context import current
from ..submitting import refuse_when_full
from .pipeline import troubles

views = Blueprint("uploads", __name__)

MOST_FILES = 100
_ADVICE = re.compile(r"(?<=\. )[A-Z][^.]*?--(columns|encoding|date-order)\b.*")
"""The last sentence of a reader's message, where it prescribes a flag that the form has an option for."""


@views.post("/uploads/preview")
def show_preview() -> str:
    """A part of the form: what each file would give, with the options for reading it."""
    with _uploaded() as files:
        previews = [_preview(file, at) for at, file in enumerate(files)]
    return render_template("upload_preview.html", previews=previews, fields=USUAL_NAMES, coded=CODED_LANGUAGE)


@views.post("/uploads")
def upload() -> Response:
    """Stops where the backlog fills. What was stored goes ahead, and the rest shows as not read."""
    context = current()
    refuse_when_full(live=False)
    with _uploaded() as files:
        ingests = [Ingest(context.store, _settings(at), _refuse_when_full) for at in range(len(files))]
        try:
            for ingest, file in zip(ingests, files, strict=True):
                with suppress(TooManyRequests):
                    ingest.add_files([file])
        finally:
            numbers = [number for ingest in ingests for number in ingest.close().inputs]
            context.wake()
    return redirect(url_for(".follow", input=numbers), 303)


@views.get("/uploads")
def follow() -> Response | str:
    """How far the articles of some inputs have come."""
    numbers = [number for number in request.args.getlist("input", type=int)[:MOST_FILES] if 0 < number < 2**53]
    if not numbers:
        return redirect("/try#upload")
    with current().store.read() as connection:
        if not (files := load_inputs(connection, inputs.c.number.in_(numbers))):
            abort(404, "These files have since been read again with other options, or forgotten.")
        hashes = tuple(file.sha256 for file in files if file.sha256)
        events = Selection(connection, EVENTS, Filters(input=hashes)).identities().distinct()
        return render_template(
            "upload.html",
            files=files,
            hashes=hashes,
            events=count_rows(connection, events) if hashes else 0,
            unread=unread_files(connection, of=numbers, limit=MOST_FILES),
            troubles=troubles(connection),
            **_progress(connection, numbers),
        )


def for_the_form(message: str) -> str:
    """A reader's message, with the form's option in place of the flag that it prescribes."""
    return _ADVICE.sub(lambda found: f"Choose its {found[1].replace('-', ' ')} in the preview.", message)


@contextmanager
def _uploaded() -> Iterator[list[Input]]:
    files = [file for file in request.files.getlist("files") if file.filename]
    if not 0 < len(files) <= MOST_FILES:
        abort(400, f"Choose from 1 to {MOST_FILES} files. For more, put them in a zip.")
    with tempfile.TemporaryDirectory(prefix="eventmill-") as folder:
        saved = [Input(safe(file.filename or ""), Path(folder, str(at))) for at, file in enumerate(files)]
        for file, copy in zip(files, saved, strict=True):
            file.save(str(copy.path))
        yield saved


def _settings(at: int) -> Settings:
    """The server's own, with what the form chose for the file at this place."""
    chosen = {name.removesuffix(f"-{at}"): safe(text) for name, text in request.form.items() if name.endswith(f"-{at}")}
    options: dict[str, Any] = {
        "columns": tuple(f"{field}={chosen[field]}" for field in USUAL_NAMES if chosen.get(field)),
        "encoding": chosen.get("encoding"),
        "date_order": chosen.get("date_order") if chosen.get("date_order") in get_args(DateOrder) else None,
        "language": chosen.get("in_language", "").strip(),
    }
    settings = dataclasses.replace(current().settings, **{name: value for name, value in options.items() if value})
    try:
        check_settings(settings)
    except SettingError as error:
        raise SettingError(re.sub("^--", "The ", str(error))) from None
    return settings


def _preview(file: Input, at: int) -> Preview:
    try:
        return preview(file, _settings(at))
    except SettingError as error:
        return Preview(file.name, notices=[str(error)])


def _refuse_when_full(documents: Sequence[object]) -> None:
    if documents:
        refuse_when_full(live=False)


def _progress(connection: Connection, numbers: list[int]) -> dict[str, Any]:
    own = progress.c.document.in_(brought_by(inputs.c.number.in_(numbers)))
    groups = select(progress.c.state, progress.c.reason, func.count()).where(own)
    states: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    for state, reason, count in connection.execute(groups.group_by(progress.c.state, progress.c.reason)):
        states[state] += count
        if reason and state in (State.CODED, State.DONE, State.FAILED):
            reasons[reason] += count
    earlier = select(input_documents.c.document).where(input_documents.c.input < min(numbers))
    known = select(progress.c.document).where(own, progress.c.document.in_(earlier))
    return {"states": states, "reasons": reasons, "known": count_rows(connection, known)}
