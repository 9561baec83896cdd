"""Deletes a document, and takes what it gave out of its story and its spikes."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, exists, func, select, update

from ..core.profile import Profile
from ..core.store.documents import drop_document
from ..core.store.schema import documents
from ..core.store.story_log import load_members, load_stories
from ..core.store.story_tables import SHELF, clusterers, members, seeds, spike_documents, spikes, stories, story_terms
from ..core.story_records import Member, Story
from .storage import recount_stories, save_stories


def delete_document(connection: Connection, key: str) -> bool:
    """Labels and summaries need no mending: they are worked out when read, from the documents that are left."""
    found = connection.execute(select(documents.c.number, documents.c.language).where(documents.c.key == key)).first()
    if found is None:
        return False
    # This waits for a batch that is being stored, and makes the clusterer read its stories again.
    own_language = update(clusterers).where(clusterers.c.language == found.language)
    connection.execute(own_language.values(revision=clusterers.c.revision + 1))
    logged = list(load_members(connection, members.c.document == found.number))
    counting = select(spike_documents.c.spike_id).where(spike_documents.c.document == found.number)
    spike_ids = connection.scalars(counting).all()
    drop_document(connection, found.number)
    _recount_spikes(connection, spike_ids)
    for member in logged:
        _withdraw(connection, found.language, member)
    return True


def _recount_spikes(connection: Connection, ids: Sequence[int]) -> None:
    """One that no longer has enough documents or outlets goes, and with it a story that had nothing else."""
    if not ids:
        return
    counted = select(members.c.time, members.c.domain).join(
        spike_documents, spike_documents.c.document == members.c.document
    )
    changed = connection.execute(select(spikes).where(spikes.c.id.in_(ids))).all()
    for spike in changed:
        left = connection.execute(counted.where(spike_documents.c.spike_id == spike.id)).all()
        times, domains = [row.time for row in left], sorted({row.domain for row in left})
        if left and len(left) >= spike.least_documents and len(domains) >= spike.least_domains:
            values = {"documents": len(left), "domains": domains, "start": min(times), "end": max(times)}
            connection.execute(update(spikes).where(spikes.c.id == spike.id).values(values))
        else:
            connection.execute(delete(spikes).where(spikes.c.id == spike.id))
    story_ids = [spike.story_id for spike in changed]
    bare = (stories.c.id.in_(story_ids), stories.c.documents == 0, ~exists().where(spikes.c.story_id == stories.c.id))
    for story in list(load_stories(connection, stories, *bare)):
        _remove(connection, story)
    recount_stories(connection, story_ids)


def _withdraw(connection: Connection, language: str, member: Member) -> None:
    fed = member.fed()
    connection.execute(delete(seeds).where(seeds.c.id == fed))
    for story in list(load_stories(connection, stories, stories.c.id.in_([fed, member.story_id]))):
        story.documents -= story.id == member.story_id
        if not story.documents:
            _remove(connection, story)
            continue
        if story.id == fed:
            story.profile -= member.profile()
            _unindex(connection, story, keep=story.profile)
        firm = select(func.min(members.c.time), func.max(members.c.time)).where(members.c.seed_id.is_(None))
        start, end = connection.execute(firm.where(members.c.story_id == story.id)).one()
        if start is not None:
            story.start, story.end = start, end
        save_stories(connection, language, [story])


def _remove(connection: Connection, story: Story) -> None:
    _unindex(connection, story, keep=Profile())
    connection.execute(delete(spikes).where(spikes.c.story_id == story.id))
    connection.execute(delete(stories).where(stories.c.id == story.id))


def _unindex(connection: Connection, story: Story, keep: Profile) -> None:
    own = (story_terms.c.shelf == story.id // SHELF, story_terms.c.story_id == story.id)
    connection.execute(delete(story_terms).where(*own, story_terms.c.term.not_in(list(keep.weights))))
