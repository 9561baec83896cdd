"""The headings of LexisNexis. Classic exports put the outlet and date above the title, and Nexis Uni below it."""

import re
from typing import Any

from ...dates import day_in
from .layouts import Layout
from .sections import COPYRIGHT, find_sections, is_notice, labelled, without_notices

MASTHEAD_BLOCKS = 6
LONGEST_TITLE = 150
OUTLET_WORDS = 4
SENTENCE_END = re.compile(r"""[.]["'”’)]?$""")
COVER = ("Job Number:", "Search Terms:", "Client/Matter:")

Block = list[str]
"""Lines with no empty line between them."""


def classic(lines: list[str], layout: Layout, *, wrapped: bool) -> dict[str, Any]:
    """`wrapped` lines were broken to fit a page. Other lines are whole paragraphs."""
    blocks = _blocks(lines, layout)
    dated = _dated(blocks, layout)
    masthead, below = blocks[: dated + 1], blocks[dated + 1 :]
    rest = [_joined(block) for block in below] if wrapped else [line for block in below for line in block]
    heading, labels, text = find_sections(rest, layout)
    if not heading and "title" not in labels:
        unlabelled = text[0] if text and text[0] == rest[0] else None
        if _has_title(masthead) and (not unlabelled or _is_better_title(" ".join(masthead[-2]), unlabelled)):
            heading = masthead.pop(-2)
        elif unlabelled:
            heading = [text.pop(0)]
    fields = _masthead([line for block in masthead for line in block])
    return {"title": " ".join(heading), **labels, **fields, "text": without_notices(text)}


def nexis_uni(lines: list[str], layout: Layout, **_: bool) -> dict[str, Any]:
    body = lines.index("Body:") if "Body:" in lines else len(lines) - 1
    above = [line for line in _without_cover(lines[:body]) if line]
    below = find_sections(["Body:", *filter(None, lines[body + 1 : -1])], layout)
    dated = next((index for index in range(1, len(above)) if day_in(above[index])), 0)
    return {
        **labelled(above[dated + 1 :], layout),
        **below.labels,
        "title": above[0] if above else "",
        "text": without_notices(below.text),
        "date": day_in(above[dated]) if dated else None,
        "outlet": above[1] if len(above) > 1 and dated != 1 else None,
    }


def _blocks(lines: list[str], layout: Layout) -> list[Block]:
    """A label starts a block too. Where no empty lines set anything apart, each line is one."""
    blocks: list[Block] = []
    is_spaced = "" in lines[: len(lines) - next((n for n, line in enumerate(reversed(lines)) if line), 0)]
    for before, line in zip(["", *lines], lines, strict=False):
        if line and (not before or not is_spaced or layout.is_labelled(line)):
            blocks.append([line])
        elif line:
            blocks[-1].append(line)
    return blocks


def _joined(block: Block) -> str:
    """A line may break between a highlighted search term and the mark that follows it."""
    return re.sub(r"\n(?=[.,;:?!](?!\w)|-[^\W\d])", "", "\n".join(block)).replace("\n", " ")


def _dated(blocks: list[Block], layout: Layout) -> int:
    """The index of the block that holds the date, or -1."""
    for index, block in enumerate(blocks[:MASTHEAD_BLOCKS]):
        if layout.above.match(block[0]):
            break
        if any(map(day_in, block)):
            return index
    return -1


def _has_title(masthead: list[Block]) -> bool:
    """Whether a block stands between the outlet and the date."""
    return len(masthead) > 2 and bool(day_in(masthead[-1][0])) and not any(is_notice(b[0]) for b in masthead[-3:-1])


def _is_better_title(above_date: str, below_date: str) -> bool:
    """What stands above the date may also be the second line of an outlet's name."""
    is_prose = len(below_date) > LONGEST_TITLE or SENTENCE_END.search(below_date)
    return bool(is_prose) or len(above_date.split()) > OUTLET_WORDS


def _masthead(lines: list[str]) -> dict[str, Any]:
    """Outlet, date and edition. In older exports a copyright notice of several lines stands above them."""
    dated = next((index for index, line in enumerate(lines) if day_in(line)), None)
    if dated is None:
        return {}
    above = [line for line in lines[:dated] if not is_notice(line)]
    outlet = above[-1 if COPYRIGHT.match(lines[0]) else 0] if above else None
    return {"outlet": outlet, "date": day_in(lines[dated]), "edition": " ".join(lines[dated + 1 :])}


def _without_cover(lines: list[str]) -> list[str]:
    """The cover and the list of contents are set off from the first title by several empty lines."""
    if not any(line.startswith(COVER) for line in lines):
        return lines
    dated = max((index for index, line in enumerate(lines) if day_in(line)), default=len(lines))
    return lines[max((index for index in range(2, dated) if not any(lines[index - 2 : index])), default=0) :]
