"""Accounts on the full stack, while Redis is away."""

import signal

import pytest
import redis

from tests.support.client import PASSWORD, Visitor
from tests.support.mail import running_mail_server
from tests.support.processes import wait_until
from tests.support.site import running_site

pytestmark = pytest.mark.one_database
BANNER = "Part of the site is down"


def test_limits_and_signing_in_outlast_redis(tmp_path, postgres):
    with running_mail_server() as mail, running_site(tmp_path, postgres, **mail.variables) as site:
        asha, guesser = Visitor(site), Visitor(site)
        asha.sign_up()
        asha.post(mail.link_for(f"{asha.name}@example.org".lower()))

        def sign_in(password):
            return Visitor(site).post("/accounts/login/", login=asha.name, password=password).text

        def guess_codes(times):
            return [guesser.get("/r/BBBBBB/").status_code for _ in range(times)]

        with redis.Redis.from_url(site.redis.url) as server:
            before = server.info()["total_connections_received"]
            for _ in range(30):
                assert guesser.get("/api/v1/games").status_code == 200
            assert server.info()["total_connections_received"] - before < 10
        assert guess_codes(10) == [404] * 10
        assert all("not correct" in sign_in("a guess") for _ in range(3))
        assert BANNER not in asha.get("/").text

        site.redis.popen.send_signal(signal.SIGSTOP)
        wait_until(lambda: BANNER in asha.get("/").text, "the page to tell of the hang")
        assert "Your account" in sign_in(PASSWORD)
        assert guess_codes(5) == [404] * 5

        site.redis.kill()
        assert guess_codes(6) == [404] * 5 + [429]
        assert ["Too many" in sign_in("a guess") for _ in range(3)] == [False, False, True]
        downloads = [asha.get("/account/data.json").status_code for _ in range(11)]
        assert downloads == [200] * 10 + [429]
        Visitor(site).post("/accounts/password/reset/", email="late@example.org")

        site.redis.start()
        assert mail.link_for("late@example.org") == "/accounts/signup/"
        wait_until(lambda: BANNER not in asha.get("/").text, "the page to say no more")
        assert "Too many" in sign_in(PASSWORD)
