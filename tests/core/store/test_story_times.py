import pytest

from eventmill.core.store.story_times import DAY, HOUR, without_strays

YEAR = 365 * DAY
BUSY = [-30.0 * step - 1 for step in range(450)]
BY_DAY = [-DAY * (step // 50) for step in range(450)]


@pytest.mark.parametrize(
    ("ahead", "rest"),
    [
        ([8 * HOUR + 60, 8 * HOUR], BUSY[:12]),
        ([8 * HOUR + 60 * step for step in range(9, 0, -1)], BUSY),
        ([2 * YEAR, YEAR, 8 * HOUR + 60, 8 * HOUR], BUSY[:30]),
        ([2 * YEAR + DAY, 2 * YEAR], BY_DAY),
        ([YEAR + 20 * DAY * step for step in range(30, 0, -1)], BUSY),
        ([], [DAY, *BY_DAY]),
        ([], [2 * YEAR - 60 * step for step in range(12)] + BUSY),
        ([], [2 * HOUR * step + 1 for step in range(20, 0, -1)] + BUSY),
        ([], [-7 * DAY * step for step in range(10)]),
        ([], [5.0]),
    ],
)
def test_only_strays_are_passed_over(ahead, rest):
    assert without_strays(ahead + rest) == rest
