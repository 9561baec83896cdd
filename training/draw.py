"""Draws the articles to label, and gives each story its part: `python -m training.draw`."""

import math
import random
import re
from collections import defaultdict
from datetime import date

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from .corpora import article_of, rows_of
from .parts import Drawn, part_of, share, write_drawn

ROUNDS = (
    (7, {"one-day": 1750, "attacks": 650, "stories": 330, "police": 330, "us-politics": 140}),
    (7, {"one-day": 2600, "attacks": 980, "stories": 500, "police": 460, "us-politics": 210}),
    (16, {"one-day": 3500, "attacks": 1100, "stories": 620, "police": 500, "us-politics": 360}),
)
"""The most articles of a story, and of each corpus, after each round. Only the first draws any to set aside."""
SCORED_WHOLE = ("attacks", "police")
"""People have labelled all of these, so every article needs a part, drawn or not."""
MOST_SENTENCES = 48
SAME_STORY, REPRINT = 0.3, 0.8
"""Cosines of TF-IDF."""
STORY_DAYS = 10
UNWEIGHTED_SHARE = 0.1
CONFLICT = re.compile(
    r"\b(?:protest|demonstrat|riot|militant|rebel|guerr?illa|troops|soldier|gunm[ae]n|bomb|clash|airstrike|kidnap"
    r"|terror|insurgen|sanction|ceasefire|tear gas|detain|arrest|curfew|killed|lathi|mob\b)",
    re.IGNORECASE,
)
POLITICS = re.compile(
    r"\b(?:minist|president|government|parliament|opposition|ambassador|diplomat|police|army|military|talks|accus"
    r"|condemn|united nations|activist|prosecut)",
    re.IGNORECASE,
)


def stories_of(corpus: str) -> tuple[dict[str, str], set[str]]:
    """Each article's story, which is that of the most like it among the earlier ones, and the reprints."""
    rows = rows_of(corpus)
    names = sorted(rows, key=lambda name: (rows[name]["date"], name))
    texts = [f"{rows[name].get('title')} {rows[name]['text'][:3000]}" for name in names]
    vectors = TfidfVectorizer(sublinear_tf=True, stop_words="english", max_df=0.1).fit_transform(texts)
    days = np.array([date.fromisoformat(rows[name]["date"][:10]).toordinal() for name in names])
    stories: dict[str, str] = {}
    reprints = set()
    for start in range(0, len(names), 500):
        for at, likeness in enumerate((vectors[start : start + 500] @ vectors.T).toarray(), start):
            likeness[at:] = likeness[days < days[at] - STORY_DAYS] = 0
            name, nearest = names[at], int(likeness.argmax())
            stories[name] = stories[names[nearest]] if likeness[nearest] >= SAME_STORY else name
            if likeness[nearest] >= REPRINT:
                reprints.add(name)
    given = {name: f"{corpus}:{row['story']}" for name, row in rows.items() if "story" in row}
    return stories | given, reprints


def weight(name: str, text: str) -> float:
    if share(f"unweighted {name}") < UNWEIGHTED_SHARE:
        return 12
    return math.pow(2 * len(CONFLICT.findall(text[:1500])) + len(POLITICS.findall(text[:1500])), 1.3) + 0.01


def draw(corpus: str) -> list[Drawn]:
    rows, chance = rows_of(corpus), random.Random(corpus)
    stories, reprints = stories_of(corpus)
    order = sorted(rows, key=lambda name: -(chance.random() ** (1 / weight(name, rows[name]["text"]))))
    taken: dict[str, list[str]] = defaultdict(list)
    chosen: set[str] = set()
    for is_later, (most, wanted) in enumerate(ROUNDS):
        for name in (name for name in order if name not in chosen and name not in reprints):
            has_room = len(chosen) < wanted[corpus] and len(taken[stories[name]]) < most * (
                4 if corpus in SCORED_WHOLE else 1
            )
            is_wanted = has_room and not (is_later and part_of(stories[name]) == "test")
            if is_wanted and 2 <= len(article_of(name).sentences) <= MOST_SENTENCES:
                taken[stories[name]].append(name)
                chosen.add(name)
    listed = rows if corpus in SCORED_WHOLE else [name for name in rows if name in chosen]
    return [Drawn(name, stories[name], part_of(stories[name]), name in chosen) for name in listed]


if __name__ == "__main__":
    write_drawn([drawn for corpus in ROUNDS[0][1] for drawn in draw(corpus)])
