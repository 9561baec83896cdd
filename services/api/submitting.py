"""Takes documents from a request, within the stated limits."""

import json
from collections.abc import Sequence
from typing import Any

from flask import abort, request
from sqlalchemy import func, select

from ..core.errors import InputError
from ..core.records import WAITS_FOR, Document, State
from ..core.store.documents import BACKFILL, LIVE, release_backfill
from ..core.store.inputs import REST
from ..core.store.schema import progress
from ..core.store.work import retry_failed
from ..formats.document import make_document, safe
from ..runtime.copies import Receipt, store_sent
from .context import current

JSON_LINES = ("application/x-ndjson", "application/jsonl", "application/x-jsonlines", "application/jsonlines")
MOST_DOCUMENTS = 10_000
TOO_MANY = f"A request takes at most {MOST_DOCUMENTS:,} documents. Send them in smaller batches."


def read_records() -> Any:
    """The body's one record, or its list of them. A line that is not JSON spoils only itself."""
    if request.mimetype in JSON_LINES:
        lines = [line for line in request.get_data().splitlines() if line.strip()]
        return abort(413, TOO_MANY) if len(lines) > MOST_DOCUMENTS else list(map(_parse, lines))
    if not request.is_json:
        abort(415, f"Send the header `Content-Type: application/json`, or {JSON_LINES[0]} for JSON Lines.")
    body = _parse(request.get_data())
    if isinstance(body, InputError):
        abort(400, f"The body is refused: {body}. For JSON Lines, send `Content-Type: {JSON_LINES[0]}`.")
    return abort(413, TOO_MANY) if isinstance(body, list) and len(body) > MOST_DOCUMENTS else body


def submit(records: Sequence[Any], *, live: bool) -> list[dict[str, Any]]:
    """Store those that are documents, in one transaction, and say what became of each."""
    context = current()
    refuse_when_full(live=live)
    results = list(map(_make, records))
    with context.store.write() as connection:
        documents = [result for result in results if isinstance(result, Document)]
        receipts = iter(store_sent(connection, documents, REST, live=live))
        if not live:
            release_backfill(connection)
    context.wake()
    return [
        _accepted(result, next(receipts))
        if isinstance(result, Document)
        else {"status": "refused", "key": None, "id": None, "reason": safe(str(result))}
        for result in results
    ]


def send_failed_again() -> int:
    with current().store.write() as connection:
        count = retry_failed(connection)
    current().wake()
    return count


def refuse_when_full(*, live: bool) -> None:
    """Live documents overtake a backfill, so a long backfill does not shut them out."""
    context = current()
    limit, lanes = context.settings.max_backlog, [LIVE] if live else [LIVE, BACKFILL]
    waiting = [State.STORED, *WAITS_FOR.values()]
    ahead = select(progress.c.lane).where(progress.c.state.in_(waiting), progress.c.lane.in_(lanes))
    with context.store.read() as connection:
        if connection.scalar(select(func.count()).select_from(ahead.limit(limit).subquery())) == limit:
            cure = "Send them again shortly, or raise --max-backlog."
            abort(429, f"{limit:,} documents are waiting already, so these were not stored. {cure}")


def _accepted(document: Document, receipt: Receipt) -> dict[str, Any]:
    status = "new" if receipt.is_new else "known"
    return {"status": status, "key": receipt.key, "id": document.id or receipt.key, "reason": None}


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        return InputError(f"it is not JSON ({error})")


def _make(record: Any) -> Document | InputError:
    try:
        return record if isinstance(record, InputError) else make_document(record, current().settings)
    except InputError as error:
        return error
