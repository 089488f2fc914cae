from datetime import UTC, datetime

import pytest

from tests.support.daily import short_day


@pytest.fixture
def noon(time_machine, sent):
    time_machine.move_to(datetime(2027, 3, 10, 12, tzinfo=UTC), tick=True)


@pytest.fixture
def hands(noon):
    return short_day()
