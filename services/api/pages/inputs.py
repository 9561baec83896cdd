"""The files that were read, the records in them that could not be, and forgetting one."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from ...core.errors import NotFoundError
from ...core.store.input_tables import inputs
from ...core.store.inputs import brought_only_by, load_inputs
from ...query.selection import count_rows
from ...query.unread import unread_files, unread_records
from ...runtime.forget import forget
from ..context import current

views = Blueprint("input_pages", __name__)

FILES = 25
RECORDS = 500
NUMBER = f"int(max={2**53})"


@views.get("/inputs")
def listing() -> str:
    before = [inputs.c.number < number] if (number := _number("before")) else []
    with current().store.read() as connection:
        found = load_inputs(connection, *before, limit=FILES + 1)
    removed = _number("removed") if "removed" in request.args else None
    return render_template("inputs.html", files=found[:FILES], has_more=len(found) > FILES, removed=removed)


@views.get(f"/inputs/<{NUMBER}:number>/forget")
def ask_to_forget(number: int) -> str:
    with current().store.read() as connection:
        if not (found := load_inputs(connection, inputs.c.number == number)):
            raise NotFoundError("That file has been forgotten already, or read again with other options.")
        return render_template("forget.html", file=found[0], count=count_rows(connection, brought_only_by(number)))


@views.post(f"/inputs/<{NUMBER}:number>/forget")
def forget_input(number: int) -> Response:
    return redirect(url_for(".listing", removed=forget(current().store, number).documents), 303)


@views.get("/unread")
def unread() -> str:
    skip = _number("skip")
    with current().store.read() as connection:
        found = unread_files(connection, skip=skip, limit=FILES + 1)
    return render_template("unread.html", unread=found[:FILES], following=len(found) > FILES and skip + FILES)


@views.get(f"/unread/<{NUMBER}:record>")
def records(record: int) -> str:
    skip = _number("skip")
    with current().store.read() as connection:
        name, total, runs = unread_records(connection, record, skip=skip, limit=RECORDS)
    following = total > skip + RECORDS and skip + RECORDS
    return render_template("unread.html", name=name, total=total, runs=runs, following=following)


def _number(name: str) -> int:
    return min(max(request.args.get(name, 0, type=int), 0), 2**53)
