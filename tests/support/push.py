"""A push service on loopback, which checks the site's signature and decrypts as a browser would."""

import json
import os
import secrets
import ssl
import threading
from base64 import urlsafe_b64decode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from types import SimpleNamespace

import jwt
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.notifications.push import keys
from tests.support.push_route import AUTHORITY, PORT

GOOGLE, APPLE = "fcm.googleapis.com", "web.push.apple.com"


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Phone:
    """The browser's end of a subscription."""

    def __init__(self, host=GOOGLE):
        self.path = f"/fcm/send/{secrets.token_urlsafe(20)}"
        self.endpoint = f"https://{host}{self.path}"
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": keys.as_text(self._point), "auth": keys.as_text(self._secret)}

    def as_posted(self):
        return {"endpoint": self.endpoint, "key": keys.current().public} | self.keys

    def decrypt(self, body):
        """RFC 8291."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        info = b"WebPush: info\0" + self._point + sender
        seed = HKDF(SHA256(), 32, self._secret, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\x02")
        return json.loads(plain[:-1])


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.posts.put((self.path, self.headers, body))
        if self.headers["Host"] == service.hanging:
            service.released.wait()
            self.close_connection = True
            return
        status, headers = service.answers.pop(0) if service.answers else (201, {})
        self.send_response(status)
        for name, value in (headers | {"Content-Length": 0}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts, self.answers = Queue(), []
        self.hanging, self.released = None, threading.Event()

    def next_for(self, phone):
        """The next post, which must be for this phone and be signed as RFC 8292 says."""
        path, headers, body = self.posts.get(timeout=30)
        assert (path, headers["Content-Encoding"]) == (phone.path, "aes128gcm")
        assert len(body) <= 4096
        token, key = headers["Authorization"].removeprefix("vapid t=").split(", k=")
        signer, origin = _public_key(urlsafe_b64decode(f"{key}=")), f"https://{headers['Host']}"
        claims = jwt.decode(token, signer, ["ES256"], {"require": ["exp"]}, audience=origin)
        assert claims["sub"].startswith("mailto:")
        return SimpleNamespace(content=phone.decrypt(body), headers=headers, key=key)


@contextmanager
def running_push_service(folder):
    """`push_route.py` finds it by the files that it leaves in `folder`."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(GOOGLE, APPLE).configure_cert(tls)
    authority.cert_pem.write_to_path(folder / AUTHORITY)
    with PushService() as service:
        service.socket = tls.wrap_socket(service.socket, server_side=True)
        (folder / PORT).write_text(str(service.server_port))
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            (folder / PORT).unlink()
            (folder / AUTHORITY).unlink()
            service.released.set()
            service.shutdown()
