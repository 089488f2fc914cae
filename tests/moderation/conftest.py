import pytest

from tests.support.staff import make_admin, make_moderator


@pytest.fixture
def mod(sent):
    return make_moderator("Meher")


@pytest.fixture
def admin(sent):
    return make_admin("Amna")
