"""People's corrections: `rows` reads what they ask for, `making` stores it, and `core.store.corrected` applies it."""
