"""Follows RSS and Atom feeds."""

from .polling import follow, poll_once

__all__ = ["follow", "poll_once"]
