"""Deletes a document, and takes what it gave out of its story."""

from sqlalchemy import Connection, delete, func, select, update

from ..core.profile import Profile
from ..core.store import documents as stored_documents
from ..core.store.schema import documents
from ..core.store.story_log import load_members, load_stories
from ..core.store.story_tables import SHELF, clusterers, members, seeds, spikes, stories, story_terms
from ..core.story_records import Member, Story
from .storage import save_stories


def delete_document(connection: Connection, key: str) -> bool:
    """Labels and summaries need no mending: they are worked out when read, from the documents that are left."""
    found = connection.execute(select(documents.c.number, documents.c.language).where(documents.c.key == key)).first()
    if found is None:
        return False
    # This waits for a batch that is being stored, and makes the clusterer read its stories again.
    own_language = update(clusterers).where(clusterers.c.language == found.language)
    connection.execute(own_language.values(revision=clusterers.c.revision + 1))
    logged = list(load_members(connection, members.c.document == found.number))
    deleted = stored_documents.delete_document(connection, key)
    for member in logged:
        _withdraw(connection, found.language, member)
    return deleted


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
