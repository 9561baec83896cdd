"""Upkeep of a database that lives for years."""
