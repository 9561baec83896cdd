"""Precision and recall on a user's own corpus: `sample` draws a sheet, `sheet` reads it back, `estimate` scores it."""
