"""The pages of stories: what is breaking, what a search finds, and one story in full."""

from flask import Blueprint, render_template, request

from ...formats.document import safe
from ...query.stories import reading
from ..context import current
from ..rest.routes import MOST_CHARACTERS

views = Blueprint("story_pages", __name__)

CARDS = 13


@views.get("/")
def now() -> str:
    text = safe(request.args.get("q", "")).strip()[:MOST_CHARACTERS]
    with current().store.read() as connection:
        stories = reading.search(connection, text or None, limit=CARDS)
        curves = reading.curves(connection, [story["id"] for story in stories])
        lead = reading.story(connection, stories[0]["id"]) if stories and not text else None
    return render_template("now.html", text=text, stories=stories, curves=curves, lead=lead)


@views.get(f"/stories/<int(max={2**53}):story_id>")
def story(story_id: int) -> str:
    """With `since`, a version that this browser has seen, what came after it is marked."""
    since = request.args.get("since", type=int)
    with current().store.read() as connection:
        found = reading.story(connection, story_id)
        news = reading.whats_new(connection, story_id, since) if since and 0 < since < found["version"] else None
        timeline = reading.timeline(connection, story=story_id)
    return render_template("story.html", story=found, news=news, timeline=timeline)
