"""What is found in an article's raw text: its dateline, actors, cues, dates, places and numbers."""
