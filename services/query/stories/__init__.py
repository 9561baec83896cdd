"""Every read of stories, spikes and sagas: `listing` gives them as rows, and `reading` answers questions."""

from .listing import STORY_KINDS, story_conditions, story_page, story_rows

__all__ = ["STORY_KINDS", "story_conditions", "story_page", "story_rows"]
