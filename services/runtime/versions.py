"""Decides what a document is to one that is stored already: its copy, its correction, or another article."""

import re
from enum import Enum, auto

from ..core.likeness import address, is_same_text, is_within, letters, outlet_name, shared_words
from ..core.records import Document
from ..core.times import timestamp

DAY = len("2020-04-03")
FILE_NAME = re.compile(r".*\.(txt|text|md|docx|rtf|pdf)", re.IGNORECASE)
"""The id of an article that was a file of its own. It says nothing of which article it is."""
MOST_WORDS = 0.5


class Standing(Enum):
    COPY = auto()
    """It adds nothing, and the stored one stays."""
    SUCCESSOR = auto()
    """It takes the place of the stored one."""


def may_be_one(new: Document, old: Document, *, together: bool) -> bool:
    """The quick tests, which need no text. `together`: both came in one input, whose own ids tell its rows apart."""
    if together and new.id != old.id and not all(FILE_NAME.fullmatch(each.id or "") for each in (new, old)):
        return False
    if new.outlet == old.outlet:
        return True
    if together:
        return False
    names = outlet_name(new.outlet), outlet_name(old.outlet)
    return names[0] == names[1] or not all(names) or (_share_address(new, old) and any(map(_by_domain, (new, old))))


def standing(new: Document, old: Document, *, together: bool) -> Standing | None:
    """Of two that `may_be_one`. None if they are two articles."""
    if together and _day(new) != _day(old):
        return None
    same_title = letters(new.title) == letters(old.title)
    if _share_address(new, old):
        return _at_one_address(new, old, same_title=same_title, together=together)
    if together:
        is_copy = same_title and new.date == old.date and letters(new.text) == letters(old.text)
        return Standing.COPY if is_copy else None
    return _as_copy(new, old) if same_title and _dates_agree(new, old) and is_same_text(new.text, old.text) else None


def _at_one_address(new: Document, old: Document, *, same_title: bool, together: bool) -> Standing | None:
    """An address is also used for each paragraph of an article, and for one day's news after another."""
    if same_title and letters(new.text) == letters(old.text):
        return _as_copy(new, old) if _dates_agree(new, old) else Standing.SUCCESSOR
    if together:
        is_version = same_title and shared_words(new.text, old.text) >= MOST_WORDS
    else:
        whole = (f"{each.title} {each.text}" for each in (new, old))
        is_version = (same_title and bool(new.title)) or shared_words(*whole) >= MOST_WORDS
    if not is_version:
        return None
    is_excerpt = len(new.text) < len(old.text) / 2 and is_within(new.text.rpartition(" ")[0], old.text)
    return Standing.COPY if is_excerpt or _is_earlier(new, old) else Standing.SUCCESSOR


def _as_copy(new: Document, old: Document) -> Standing:
    """Events take their days from the article's, so a copy that has one is worth more than one that has none."""
    return Standing.SUCCESSOR if len(_day(new)) == DAY > len(_day(old)) else Standing.COPY


def _share_address(new: Document, old: Document) -> bool:
    return address(new.url) == address(old.url) is not None


def _by_domain(document: Document) -> bool:
    """Whether its outlet was only taken from its URL."""
    return (address(document.url) or "").startswith(f"{document.outlet}/")


def _day(document: Document) -> str:
    return (document.date or "")[:DAY]


def _dates_agree(new: Document, old: Document) -> bool:
    return _day(new).startswith(_day(old)) or _day(old).startswith(_day(new))


def _is_earlier(new: Document, old: Document) -> bool:
    if not new.date or not old.date or old.date.startswith(new.date):
        return False
    return timestamp(new.date) < timestamp(old.date)
