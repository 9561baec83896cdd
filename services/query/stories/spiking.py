"""Asks of any phrase, and not only of those that the annotator sent, whether it is spiking."""

import re
from collections import Counter

from sqlalchemy import Connection, select

from ...core.bursts import DOCUMENTS, are_together, domains_to_expect, lift, span_of
from ...core.features import decode_features
from ...core.settings.stories import StorySettings
from ...core.store.stories import Row, is_breaking
from ...core.store.story_log import load_members
from ...core.store.story_tables import members, spikes
from ...core.store.story_times import DAY, iso
from ...core.story_records import Member
from ...core.terms import tokens, vocabulary
from ..filters import FilterError
from .asking import Query


def spiking(
    connection: Connection,
    phrase: str,
    *,
    at: str | None = None,
    language: str = "en",
    settings: StorySettings | None = None,
) -> Row:
    """Compares the last hours' documents that have all the phrase's words among their terms with the earlier ones."""
    if not re.fullmatch(r"[a-zA-Z-]{2,20}", language):
        raise FilterError("language", "write a language's code, such as en.")
    settings, query = settings or StorySettings(), Query(text=phrase, at=at)
    time, words = query.as_of().clock(connection), vocabulary(language)
    key, terms = words.key(tokens(words.aliases.get(phrase, phrase))), set(words.terms(phrase))
    latest = select(members.c.document).where(members.c.language == language, members.c.time <= time)
    known = list(
        load_members(connection, members.c.document.in_(latest.order_by(members.c.time.desc()).limit(DOCUMENTS)))
    )
    since = time - span_of(bool(time % DAY), settings)
    among = sum((member.time or 0) >= since for member in known)
    users = [member for member in known if terms and _uses(member, key, terms)]
    recent = [member for member in users if (member.time or 0) >= since]
    raised = lift(len(recent), among, len(users) - len(recent), len(known) - among)
    domains = len({member.domain for member in recent})
    wanted = domains_to_expect(Counter(member.domain for member in known), settings.spike_domains)
    enough = len(recent) >= settings.spike_documents and domains >= wanted
    stored = select(spikes.c.id).where(spikes.c.language == language, spikes.c.key == key, *is_breaking(time))
    is_spiking = enough and (
        (raised >= settings.spike_lift and are_together([member.story_id for member in recent]))
        or connection.scalar(stored) is not None
    )
    counts = {"documents": len(recent), "domains": domains, "lift": round(raised, 1)}
    return {"phrase": phrase, "spiking": is_spiking, **counts, "at": iso(time) if known else None}


def _uses(member: Member, key: int, terms: set[str]) -> bool:
    features = decode_features(member.features)
    return key in features.phrases or terms <= features.terms.keys()
