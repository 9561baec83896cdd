"""Finishes a dataset: corrections, validation, and what a replication archive needs."""
