"""Pages of events in another order than by date."""

from typing import Literal

from sqlalchemy import Double, cast, func, tuple_

from ..core.store.database import Store
from ..core.store.event_tables import events
from .filters import Filters
from .joins import snapshot
from .kinds import EVENTS
from .paging import COUNTED, Page, Part, decode_cursor, encode_cursor, load_rows, page
from .selection import Selection, count_rows

Sort = Literal["date", "reports", "killed", "confidence"]

UNTOLD = -1


def event_page(
    store: Store, filters: Filters, sort: Sort, *, limit: int = 100, cursor: str | None = None, count: bool = False
) -> Page:
    """The highest first, then the newest. Those with no value come last."""
    if sort == "date":
        return page(store, "events", filters, limit=limit, cursor=cursor, count=count)
    order = (cast(func.coalesce(events.c[sort], UNTOLD), Double), func.coalesce(events.c.date, ""), events.c.id)
    after = [tuple_(*order) < decode_cursor(cursor, tuple[float, Part, Part])] if cursor else []
    with snapshot(store) as connection:
        selected = Selection(connection, EVENTS, filters)
        query = selected.select(*order).where(*after).order_by(*(column.desc() for column in order))
        found = connection.execute(query.limit(limit + 1)).all()
        total = count_rows(connection, selected.select(events.c.id).limit(None if count else COUNTED + 1))
        items = load_rows(connection, EVENTS, [key[-1] for key in found[:limit]])
    following = encode_cursor(tuple(found[limit - 1])) if len(found) > limit else None
    return Page(items, total if count or total <= COUNTED else None, following)
