"""ProQuest's fields. Only the title has no label."""

import re
from typing import Any

from ...dates import date_within
from .layouts import Layout
from .sections import find_sections, without_notices

NOT_AVAILABLE = re.compile(r"(None|Not) available\.?")
LINK = re.compile(r"https?://\S+|ProQuest document link")
PUBLICATION = re.compile(r"\s*[;\[].*")
"""What follows a publication's name: its edition and its town."""
OWN_LABELS = {"id", "date", "outlet", "publication_info", "publication_year"}


def fields(lines: list[str], layout: Layout, **_: bool) -> dict[str, Any] | None:
    """None for the cover, the list of contents and the like, which say nothing of a publication."""
    heading, labels, text = find_sections([line for line in lines if line and not LINK.fullmatch(line)], layout)
    if not labels.keys() & OWN_LABELS:
        return None
    labels = {name: value for name, value in labels.items() if name != "links" and not NOT_AVAILABLE.fullmatch(value)}
    if not any(map(layout.body.match, lines)):  # What stands in the place of a text goes on from the abstract.
        heading, text = heading or text[:1], [labels.pop("abstract", ""), *(text if heading else text[1:])]
        labels["abstract"], text = "\n\n".join(filter(None, text)), []
    info = labels.get("publication_info", "")
    told = (labels.get("date", ""), info.rpartition("]")[2], labels.get("publication_year", ""))
    return {
        "title": heading[0] if heading else "",
        **labels,
        "text": without_notices(line for line in text if not NOT_AVAILABLE.fullmatch(line)),
        "date": next(filter(None, map(date_within, told)), labels.get("date")),
        "outlet": PUBLICATION.sub("", labels.get("outlet") or info),
    }
