import pytest


@pytest.fixture
def confirming(settings):
    """As with a mail server, but what is sent goes straight to `mailoutbox`."""
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
