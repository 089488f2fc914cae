"""Hands stored mail to the mail server, and tries again while that fails."""

import logging
import smtplib
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import timedelta
from functools import partial

from cryptography.fernet import InvalidToken
from django.core.mail import EmailMessage
from django.db import connection
from django.utils import timezone

from accounts.models import Letter
from accounts.sealing import unseal

logger = logging.getLogger(__name__)

TRIED_FOR = timedelta(days=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=5), timedelta(minutes=10)
# Longer than a whole conversation with a slow server. If the worker dies, it is then tried again.
_CLAIMED_FOR = timedelta(minutes=3)
# The talking is done in threads, so that a server that hangs holds up no other task of this queue.
_AT_ONCE, _PATIENCE_SECONDS = 2, 0.25
_threads = ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="mail")
_under_way: set[Future[None]] = set()


def send_due() -> None:
    due = Letter.objects.filter(state=Letter.State.WAITING, due_at__lte=timezone.now())
    letters = due.order_by("failures", "pk")[: max(0, _AT_ONCE - len(_under_way))]
    sending = {
        _threads.submit(_hand_over, letter): letter
        for letter in letters
        if due.filter(pk=letter.pk).update(due_at=timezone.now() + _CLAIMED_FOR)
    }
    done, late = wait(sending, _PATIENCE_SECONDS)
    for attempt in done:
        _record(sending[attempt], attempt.exception())
    for attempt in late:
        _under_way.add(attempt)
        attempt.add_done_callback(partial(_record_late, sending[attempt]))


def _hand_over(letter: Letter) -> None:
    EmailMessage(letter.subject, unseal(letter.body), to=[letter.to]).send()


def _record_late(letter: Letter, attempt: Future[None]) -> None:
    try:
        _record(letter, attempt.exception())
    finally:
        _under_way.discard(attempt)
        connection.close()


def _record(letter: Letter, error: BaseException | None) -> None:
    row, now = Letter.objects.filter(pk=letter.pk), timezone.now()
    if error is None:
        state = Letter.State.SENT
    else:
        cause = repr(error).replace(letter.to, "[the address]")
        logger.warning("Mail %d was not sent: %s", letter.pk, cause)
        if _is_address_refused(error):
            state = Letter.State.REFUSED
        elif isinstance(error, InvalidToken) or now - letter.written_at > TRIED_FOR:
            state = Letter.State.GIVEN_UP
        else:
            pause = min(_FIRST_WAIT * 2 ** min(letter.failures, 10), _LONGEST_WAIT)
            row.update(failures=letter.failures + 1, due_at=now + pause)
            return
    row.update(state=state, body="", due_at=now)


def _is_address_refused(error: BaseException) -> bool:
    """A code in the 400s means "not now"."""
    return isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        code >= 500 for code, _text in error.recipients.values()
    )


def clear_old() -> None:
    Letter.objects.filter(due_at__lt=timezone.now() - TRIED_FOR).exclude(
        state=Letter.State.WAITING
    ).delete()
