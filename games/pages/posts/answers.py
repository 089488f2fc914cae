"""A post's answer, kept in the database so that any process can give it again.

An answer may hold a session's cookie or a bot's token. It is encrypted under a secret that is made
from the post, whose random key is stored nowhere.
"""

import json
import zlib
from base64 import b64decode, b64encode, urlsafe_b64encode
from dataclasses import asdict, dataclass

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.models import Post

KEY_FIELD, KEY_HEADER = "post_key", "X-Post-Key"


@dataclass
class Answer:
    address: str
    status: int
    headers: dict[str, str]
    # Each one's value and attributes.
    cookies: dict[str, tuple[str, dict[str, str]]]
    body: str
    # The cookies that told the browser apart when it posted.
    sender: dict[str, str]

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> "Answer":
        return cls(
            address=request.get_full_path(),
            status=response.status_code,
            headers=dict(response.headers),
            cookies={name: (each.value, dict(each)) for name, each in response.cookies.items()},
            body=b64encode(zlib.compress(response.content)).decode(),
            sender=browser_of(request),
        )

    def is_for(self, request: HttpRequest) -> bool:
        """Whether it is the same browser, which may or may not have taken the answer's cookies."""
        given = self.sender | {name: value for name, (value, _rest) in self.cookies.items()}
        own = browser_of(request)
        return all(
            own.get(name, "") in (self.sender.get(name, ""), given.get(name, ""))
            for name in own | self.sender
        )

    def page(self) -> HttpResponse:
        content = zlib.decompress(b64decode(self.body))
        return HttpResponse(content, status=self.status, headers=self.headers)

    def with_cookies(self, response: HttpResponse) -> HttpResponse:
        for name, (value, attributes) in self.cookies.items():
            response.cookies[name] = value
            response.cookies[name].update(attributes)
        return response


def browser_of(request: HttpRequest) -> dict[str, str]:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return {name: value for name, value in request.COOKIES.items() if name.startswith(names)}


@dataclass(frozen=True)
class Receipt:
    """Names one post's row, and opens its answer."""

    secret: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Receipt | None":
        """None for a post with no key. The same key with other values is another post."""
        key = request.headers.get(KEY_HEADER) or request.POST.get(KEY_FIELD)
        if not key:
            return None
        fields = [f for f in request.POST.lists() if f[0] not in (KEY_FIELD, "csrfmiddlewaretoken")]
        whole = json.dumps([key, request.get_full_path(), fields])
        digest = salted_hmac("post", whole, algorithm="sha256")
        for file in request.FILES.values():
            assert not isinstance(file, list)
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
        return cls(digest.hexdigest())

    def for_browser(self, request: HttpRequest) -> "Receipt":
        return Receipt(self._derive(json.dumps(browser_of(request))).hex())

    def is_begun(self) -> bool:
        return Post.objects.filter(pk=self._digest).exists()

    def begin(self) -> tuple[Post, bool]:
        """Its row, and whether this is the first copy to arrive."""
        return Post.objects.get_or_create(pk=self._digest)

    def store(self, answer: Answer) -> None:
        sealed = self._cipher.encrypt(json.dumps(asdict(answer)).encode())
        Post.objects.filter(pk=self._digest).update(sealed_answer=sealed.decode())

    def answer(self) -> Answer | None:
        post = Post.objects.filter(pk=self._digest).exclude(sealed_answer="").first()
        return Answer(**json.loads(self._cipher.decrypt(post.sealed_answer))) if post else None

    @property
    def _digest(self) -> str:
        return self._derive("row").hex()

    @property
    def _cipher(self) -> Fernet:
        return Fernet(urlsafe_b64encode(self._derive("cipher")))

    def _derive(self, purpose: str) -> bytes:
        return salted_hmac(f"post {purpose}", self.secret, algorithm="sha256").digest()
