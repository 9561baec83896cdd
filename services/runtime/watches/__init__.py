"""Checks the news against saved filters, and sends the alerts."""
