"""Floors a little under the figures in docs/accuracy.md, some on a share of the data. Raise them as accuracy rises."""
