"""The labels, and the scripts that make the trained weights from them. Not installed."""
