import pytest

from tournaments.formats import mixing


@pytest.fixture(autouse=True)
def _no_waiting(settings, no_nudges, monkeypatch):
    monkeypatch.setattr(mixing, "_MOST_ESCAPES", 30)
    settings.TABLE_PAUSE_FACTOR = 0
