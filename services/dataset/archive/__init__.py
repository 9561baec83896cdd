"""Replication archives: `writing` makes one, and `verifying` checks it."""
