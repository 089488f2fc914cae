"""Copies of a post, in flight together at a running site."""

import socket
from urllib.parse import urlencode

from tests.support.client import PASSWORD, Visitor, unique
from tests.support.pages import fields_of
from tests.support.processes import wait_until


def test_a_sign_up_whose_browser_hung_up_is_finished_for_the_second_tap(site):
    visitor, name, path = Visitor(site), unique("Asha"), "/accounts/signup/"
    typed = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD}
    data = fields_of(visitor.get(path).text, "post_key") | typed
    body, begun = urlencode(data), site.call("posting.posts_begun")
    head = [
        f"POST {path} HTTP/1.1",
        f"Host: 127.0.0.1:{site.port}",
        "Cookie: " + "; ".join(map("=".join, visitor.http.cookies.items())),
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    with socket.create_connection(("127.0.0.1", site.port)) as line:
        line.sendall("\r\n".join([*head, "", body]).encode())
        wait_until(lambda: site.call("posting.posts_begun") > begun, "the post to begin")
    assert "Your account:" in visitor.http.post(site.url + path, data, timeout=60).text
