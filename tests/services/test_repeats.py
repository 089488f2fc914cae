"""Copies of a post, in flight together at a running site."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import requests

from tests.support.client import PASSWORD, Visitor, unique
from tests.support.pages import fields_of
from tests.support.processes import free_port, wait_until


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


def test_copies_at_two_processes_open_one_room_even_without_redis(full_site):
    other_port = free_port()
    full_site.serve("second web", other_port)
    visitor = Visitor(full_site)
    data = fields_of(visitor.get("/").text, "post_key")
    full_site.redis.kill()

    def post(port):
        with requests.Session() as http:
            http.trust_env = False
            url, cookies = f"http://127.0.0.1:{port}/play/bots/", dict(visitor.http.cookies)
            reply = http.post(url, data, cookies=cookies, allow_redirects=False, timeout=60)
        return reply.status_code, reply.headers["Location"], str(dict(reply.cookies))

    with ThreadPoolExecutor(6) as pool:
        (answer,) = set(pool.map(post, [full_site.port, other_port] * 3))
    assert (answer[0], full_site.call("posting.rooms_opened")) == (302, 1)
