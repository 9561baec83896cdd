"""Codes a text from a request at once."""

from flask import abort

from ..core.errors import InputError
from ..core.records import Verdict
from ..formats.dates import read_date
from ..query.filters import FilterError
from .context import current

MOST_CHARACTERS = 100_000
EXAMPLE = (
    "Kenyan police arrested twelve protesters in Mombasa on Monday. The United Nations urged Kenya to release them."
)


def explain(text: str, date: str | None) -> list[Verdict]:
    context = current()
    if len(text) > MOST_CHARACTERS:
        abort(413, f"At most {MOST_CHARACTERS:,} characters are coded at once. Add a longer text as a document.")
    if not text.strip():
        raise FilterError("text", "it is empty. Give a sentence or an article.")
    try:
        day = read_date(date, context.settings.date_order) if date else None
    except InputError as error:
        raise FilterError("date", f"{error}.") from None
    return context.explain(text, day)
