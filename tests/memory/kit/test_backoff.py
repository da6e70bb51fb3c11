from datetime import UTC, datetime, timedelta

import pytest

from handover.helpdesks.deliveries import RETRIES
from memory.kit.backoff import Backoff, retry_after

NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)


def test_a_helpdesk_is_tried_after_five_seconds_then_at_doubling_pauses_of_up_to_ten_minutes_for_three_days():
    pauses = [RETRIES.pause(failures).total_seconds() for failures in (1, 2, 3, 7, 8, 5000)]

    assert pauses == [5, 10, 20, 320, 600, 600]
    assert not RETRIES.is_spent(5000, timedelta(days=3))
    assert RETRIES.is_spent(1, timedelta(days=3, seconds=1))


def test_a_requested_wait_lengthens_a_pause_and_never_shortens_it():
    assert RETRIES.pause(3, at_least=timedelta(minutes=30)) == timedelta(minutes=30)
    assert RETRIES.pause(3, at_least=timedelta(seconds=1)) == timedelta(seconds=20)


def test_the_last_allowed_attempt_spends_the_retries():
    retries = Backoff(timedelta(seconds=2), max_attempts=3)

    assert [retries.is_spent(attempts) for attempts in (1, 2, 3)] == [False, False, True]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        (" 1.5 ", 1.5),
        ("9" * 400, 3600),
        ("Mon, 02 Mar 2026 12:01:00 GMT", 60),
        ("Mon Mar  2 12:01:00 2026", 60),
        ("Mon, 02 Mar 2026 11:00:00 GMT", 0),
    ],
)
def test_retry_after_is_read_as_seconds_or_a_date_and_obeyed_for_up_to_an_hour(header, seconds):
    assert retry_after(header, NOW) == timedelta(seconds=seconds)


@pytest.mark.parametrize("header", ["", "soon", "-5", "nan", "²", "Mon, 02 Mar 99999999999999999999 12:01:00 GMT"])
def test_a_retry_after_that_cannot_be_read_asks_for_nothing(header):
    assert retry_after(header, NOW) is None
