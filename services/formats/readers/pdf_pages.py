"""Turns the lines on a PDF's pages back into paragraphs, without page numbers and running heads."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from .labelled.layouts import find_layout

HYPHEN = "\ufffe"
"""PDFium's sign for a hyphen at the end of a line."""
MARGIN = 0.12
"""The share of a page, at its top and at its foot, in which heads and numbers stand."""
EDGE = 0.06
PAGE_NUMBER = re.compile(r"(Page|Seite|Pagina|Página) \d+( (of|von|de|van|sur) \d+)?( ©.*)?")
PRINTED = re.compile(r"(https?://\S+ ?)?(\d{1,4}( ?/ ?\d+)?)?|\d\d?[/.]\d\d?[/.]\d+,? \d\d?:\d\d.*")
"""What a browser or a word processor prints at the very edge: an address, a number, the time of printing."""
HEAD_LINES = 4
GAP = 0.5
"""The white space, in heights of a line, that sets two paragraphs apart."""
SENTENCE_END = re.compile(r"""[.!?:]["'”’)]?$""")


class Line(NamedTuple):
    text: str
    width: float
    bottom: float
    height: float


class Page(NamedTuple):
    height: float
    lines: list[Line]
    is_picture: bool


class Setting(NamedTuple):
    """How the file's running text is set."""

    column: float
    """The width of a full line."""
    spacing: float
    """From one line to the next, in heights of a line."""


def paragraphs_of(pages: list[Page]) -> list[str]:
    """A paragraph a line, with an empty one where the page has white space, and two where a short page ends."""
    recurring = _recurring(pages)
    kept = [_without_margins(page, recurring) for page in pages]
    if not (lines := [line for page in kept for line in page]):
        return []
    setting, layout = _setting(lines, pages[0]), find_layout(line.text for line in lines)
    words = Counter(re.findall(r"\w+", " ".join(line.text for line in lines).lower()))
    ends_early = {id(own[-1]): own[-1].bottom > page.height / 4 for own, page in zip(kept, pages, strict=True) if own}
    parts = [lines[0].text]
    for before, line in pairwise(lines):
        if before.text.endswith(HYPHEN):
            parts[-1] = parts[-1].removesuffix(HYPHEN) + _hyphen(before.text, line.text, words)
        else:
            is_field = layout is not None and (layout.is_mark(before.text) or layout.starts_field(line.text))
            parts.append("\n" * max(is_field, _breaks(before, line, setting, ends_early.get(id(before)))) or " ")
        parts.append(line.text)
    return "".join(parts).replace(HYPHEN, "-").split("\n")


def _setting(lines: list[Line], page: Page) -> Setting:
    """Measured on the long lines that break off in the middle of a sentence. With few of those, the usual one."""
    broken = [(one, other) for one, other in pairwise(lines) if len(one.text) > 30 and other.text[0].islower()]
    if len(broken) < 5:
        return Setting(max(0.55 * page.height, *(line.width for line in lines)), 1.15)
    widths, steps = sorted(one.width for one, _ in broken), sorted(_step(*pair) for pair in broken)
    return Setting(widths[len(widths) * 9 // 10], max(steps[len(steps) // 3], 1))


def _breaks(before: Line, line: Line, setting: Setting, ends_page_early: bool | None) -> int:
    """How many line breaks stand between the two. `ends_page_early` is None within a page."""
    is_closed = SENTENCE_END.search(before.text)
    if line.text[0].islower() and not is_closed and before.width > 0.7 * setting.column:
        return 0
    if ends_page_early:
        return 3
    if ends_page_early is None and _step(before, line) > setting.spacing + GAP:
        return 2
    next_word = line.width * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
    had_room = before.width + next_word < (0.95 if is_closed else 0.8) * setting.column
    return int(had_room or abs(before.height - line.height) > line.height / 5)


def _step(before: Line, line: Line) -> float:
    return (before.bottom - line.bottom) / max(line.height, 1)


def _hyphen(before: str, after: str, words: Counter[str]) -> str:
    """It stays between two words that also stand elsewhere, and before a capital or a number."""
    left, right = (re.findall(r"\w+", text.lower()) or [""] for text in (before, after))
    is_compound = not words[left[-1] + right[0]] and min(words[left[-1]], words[right[0]]) > 1
    return "-" if is_compound or not after[0].islower() else ""


def _recurring(pages: list[Page]) -> set[str]:
    """The lines that stand at the edge of most pages, less their numbers."""
    seen = Counter(text for page in pages for text in {_shape(x) for x in page.lines if _is_within(x, page, EDGE)})
    return {text for text, count in seen.items() if count > max(2, len(pages) / 2)}


def _without_margins(page: Page, recurring: set[str]) -> list[Line]:
    numbers = [line for line in page.lines if PAGE_NUMBER.fullmatch(line.text)]
    dropped = {*numbers, *(line for number in numbers for line in _running_head(number, page))}
    edge = (line for line in page.lines if _is_within(line, page, EDGE))
    dropped |= {line for line in edge if PRINTED.fullmatch(line.text) or _shape(line) in recurring}
    return [line for line in page.lines if line not in dropped]


def _running_head(number: Line, page: Page) -> list[Line]:
    """The few lines that hang on a page number at the top, with white space below them."""
    below = sorted((line for line in page.lines if line.bottom <= number.bottom), key=lambda line: -line.bottom)
    for count, (before, line) in enumerate(pairwise(below[: HEAD_LINES + 2]), 1):
        if before.bottom < (1 - MARGIN) * page.height:
            break
        if _step(before, line) > 1 + GAP:
            return below[:count]
    return []


def _is_within(line: Line, page: Page, share: float) -> bool:
    return not share * page.height < line.bottom < (1 - share) * page.height


def _shape(line: Line) -> str:
    return re.sub(r"\d+", "", line.text)
