"""The first witness: verb dictionaries, matched against a sentence's tree."""
