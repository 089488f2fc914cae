from celery import shared_task

from accounts import caches
from accounts.addresses import sign_ups
from accounts.mail import sending
from accounts.sessions.store import SessionStore


@shared_task
def send_mail() -> None:
    sending.send_due()


@shared_task
def clear_expired() -> None:
    SessionStore.clear_expired()
    caches.clear_expired()
    sending.clear_old()
    sign_ups.discard(sign_ups.lapsed())
