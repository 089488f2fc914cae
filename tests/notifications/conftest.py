from concurrent.futures import Future
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils.translation import gettext as _

from games.notifications.kinds import KINDS, NotificationKind, Rate, Words
from games.notifications.push import posting, sending
from games.notifications.push.services import SERVICES
from tests.support.push import Phone, running_push_service
from tests.support.push_route import route_pushes

HOUR = timedelta(hours=1)
TEA = NotificationKind(
    "tea", "Tea", lambda told: Words(_("Settings") + told.get("more", ""), "/"), HOUR, Rate(2, HOUR)
)


@pytest.fixture
def tea(sent, monkeypatch):
    monkeypatch.setitem(KINDS, TEA.name, TEA)


@pytest.fixture
def service(tmp_path, monkeypatch):
    posting._connections.cache_clear()
    asked = route_pushes(tmp_path, monkeypatch.setattr)
    with running_push_service(tmp_path) as running:
        running.asked = asked
        yield running
    posting._connections.cache_clear()


@pytest.fixture
def send(tea, service, monkeypatch):
    """Sweeps, and returns how many posts are unread. Only this thread sees the test's rows."""
    post, threads = sending._post, sending._threads["Google"]

    def at_once(work, *arguments):
        (done := Future()).set_result(work(*arguments))
        return done

    inline = SimpleNamespace(submit=at_once)
    monkeypatch.setattr(sending, "_threads", dict.fromkeys(SERVICES, inline))
    monkeypatch.setattr(sending, "_post", lambda *given: threads.submit(post, *given).result())
    monkeypatch.setattr(sending, "connection", SimpleNamespace(close=lambda: None))

    def sweep():
        sending.send_due()
        return service.posts.qsize()

    return sweep


def subscribe(client, phone=None, language="en", **fields):
    phone = phone or Phone()
    posted = phone.as_posted() | fields
    response = client.post("/notifications/push/on/", posted, headers={"Accept-Language": language})
    assert response.status_code == 204, response.text
    return phone
