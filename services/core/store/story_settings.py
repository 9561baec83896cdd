"""The story settings belong to the database, so that it does not matter which clusterer is the active one."""

import logging
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, update

from ..settings import Settings, flag_of, values_of
from ..settings.stories import StorySettings
from .database import Store, lock
from .facts import recall, remember
from .story_tables import clusterers

log = logging.getLogger(__name__)

FACT, HISTORY = "story settings", "settings"


def story_settings(connection: Connection) -> StorySettings:
    return StorySettings(**recall(connection, FACT) or {})


def adopt_story_settings(store: Store, settings: Settings, also: Mapping[str, Any] = {}) -> None:
    """Those that the user did not give stay as they were. Each different choice is kept for manifests, with `also`."""
    defaults, asked = values_of(StorySettings(), StorySettings), values_of(settings, StorySettings)
    given = {name: value for name, value in asked.items() if name in settings.given or value != defaults[name]}
    with store.write() as connection:
        lock(connection, FACT)
        before, used = recall(connection, FACT) or {}, recall(connection, HISTORY) or []
        now = defaults | before | given
        if now != before:
            remember(connection, FACT, now)
            connection.execute(update(clusterers).values(revision=clusterers.c.revision + 1))  # They start afresh.
        if (choice := {**(used[-1] if used else {}), **now, **also}) not in used:
            remember(connection, HISTORY, [*used, choice])
    for name in (name for name in before if before[name] != now[name]):
        log.warning(
            "%s is now %g for new documents in %s. It was %g.", flag_of(name), now[name], store.name, before[name]
        )
