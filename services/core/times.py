"""Documents' dates as points in time."""

from datetime import UTC, datetime


def timestamp(date: str) -> float:
    """Seconds since 1970 at the start of an ISO date of any precision. With no time zone it is read as UTC."""
    moment = datetime.fromisoformat(date if len(date) >= len("1990-08-02") else f"{date}-01-01"[:10])
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def clock_time(seconds: float) -> str:
    """A reading of the clock, in UTC and to the second."""
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
