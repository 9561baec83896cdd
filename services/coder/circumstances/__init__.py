"""When and where a happening took place, and how many people it touched."""
