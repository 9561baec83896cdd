"""Merges the happenings of all articles into events."""
