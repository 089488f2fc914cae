"""Storing a mail, and what a page can say of it."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Letter
from accounts.sealing import seal

_LAST_LETTER = "last_letter"
# A mail server that has said nothing for this long is not just a little slow.
_PROMPT = timedelta(seconds=8)
_STUCK_AFTER = timedelta(minutes=2)


def post(message: EmailMessage) -> Letter | None:
    """With no mail server it goes to the terminal or nowhere, which needs no second try."""
    if not settings.EMAIL_HOST:
        message.send()
        return None
    (to,), body = message.to, seal(str(message.body))
    return Letter.objects.create(to=to, subject=str(message.subject), body=body)


def post_and_follow(request: HttpRequest, message: EmailMessage) -> None:
    """For a mail that this browser is waiting for. It replaces an unsent copy of itself."""
    same = _followed_by(request).filter(to=message.to[0], subject=message.subject)
    same.filter(state=Letter.State.WAITING).delete()
    if letter := post(message):
        request.session[_LAST_LETTER] = letter.pk


def news_for(request: HttpRequest, to: str = "") -> dict[str, Any]:
    """The context of `account/mail_news.html`."""
    followed = _followed_by(request)
    letter = (followed.filter(to=to) if to else followed).first()
    progress = letter and _progress_of(letter)
    return {"letter": letter, "progress": progress, "goes_to": destination()}


def destination() -> str:
    return "server" if settings.EMAIL_HOST else "nowhere" if settings.IS_PUBLIC else "terminal"


def stuck() -> QuerySet[Letter]:
    """Oldest first."""
    waiting = Letter.objects.filter(state=Letter.State.WAITING)
    return waiting.filter(written_at__lt=timezone.now() - _STUCK_AFTER).order_by("written_at")


def progress_for(session_keys: Collection[str]) -> dict[str, str]:
    """Of the mail that each of these browsers is waiting for."""
    sessions = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    followed = {session.pk: session.get_decoded().get(_LAST_LETTER, 0) for session in sessions}
    letters = Letter.objects.in_bulk(followed.values())
    return {key: _progress_of(letters[pk]) for key, pk in followed.items() if pk in letters}


def _progress_of(letter: Letter) -> str:
    is_late = letter.failures or timezone.now() - letter.written_at > _PROMPT
    return "late" if is_late and letter.state == Letter.State.WAITING else letter.state


def _followed_by(request: HttpRequest) -> QuerySet[Letter]:
    return Letter.objects.filter(pk=request.session.get(_LAST_LETTER, 0))
