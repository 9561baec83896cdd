"""The names that people use for codes, read in both directions: what the pages show, the filters accept."""
