"""How often Python looks for objects that only refer to each other."""

import gc

YOUNG_OBJECTS = 100_000


def collect_seldom() -> None:
    """For eventmill's own processes. Batches and rows are many objects with few cycles, which the search would slow."""
    gc.set_threshold(YOUNG_OBJECTS)
