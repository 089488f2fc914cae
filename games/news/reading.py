"""Reads what many sockets follow, all at once. Who each one is, is checked every time."""

import logging
from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import translation

from accounts.models import Sanction, SanctionKind, User
from accounts.players import Credential
from accounts.queries import FromNow, built_once
from games.news.subjects import OFFERED, Watch

logger = logging.getLogger(__name__)


class Listener(NamedTuple):
    session_key: str
    credential: Credential | None
    language: str


Wish = tuple[Listener, str]


class Reading(NamedTuple):
    # None for what may not be heard. What could not be read just now is left out.
    states: dict[Wish, Any]
    lapsed: set[Listener]
    concerns: dict[Wish, Any]


def read(wishes: Collection[Wish], awake: Collection[Wish] = ()) -> Reading:
    """`awake` are those of the wishes that a page has just repeated."""
    listeners = {listener for listener, _name in wishes}
    people = _signed_in_among(listeners)
    lapsed = {each for each in listeners if each.credential and each not in people}
    suspended = set(_suspended({user.pk for user in people.values()}))
    states: dict[Wish, Any] = {}
    concerns: dict[Wish, Any] = {}
    batches: dict[tuple[str, str], dict[Wish, Watch]] = defaultdict(dict)
    for wish in wishes:
        listener, (name, _, key) = wish[0], wish[1].partition(":")
        subject, user = OFFERED.get(name), people.get(listener)
        is_barred = listener in lapsed or (
            subject and user and user.pk in suspended and not subject.is_for_the_suspended
        )
        if subject is None or is_barred:
            states[wish] = None
        else:
            batches[name, listener.language][wish] = Watch(user, key, listener.session_key)
    for (name, language), batch in batches.items():
        try:
            with translation.override(language):
                concerns |= _concerns_in(name, batch)
                states |= _read_subject(name, batch, awake)
        except Exception:
            logger.exception("The subject %s could not be read, and will be tried again", name)
    return Reading(states, lapsed, concerns)


def _concerns_in(name: str, batch: dict[Wish, Watch]) -> dict[Wish, Any]:
    if (concerns := OFFERED[name].concerns) is None:
        return {}
    found = concerns(set(batch.values()))
    return {wish: found[watch] for wish, watch in batch.items() if watch in found}


def _read_subject(name: str, batch: dict[Wish, Watch], awake: Collection[Wish]) -> dict[Wish, Any]:
    subject = OFFERED[name]
    if subject.attend:
        subject.attend({w.user.pk for wish, w in batch.items() if w.user and wish in awake})
    found = subject.read(set(batch.values()))
    return {wish: found.get(watch) for wish, watch in batch.items()}


@built_once
def _suspended(user_ids: Collection[int]) -> QuerySet[Sanction, int]:
    suspensions = Sanction.objects.in_force(SanctionKind.SUSPENSION)
    return suspensions.filter(user__in=user_ids).values_list("user", flat=True)


@built_once
def _unexpired(keys: Collection[str]) -> QuerySet[Session, str]:
    unexpired = Session.objects.filter(pk__in=keys, expire_date__gt=FromNow())
    return unexpired.values_list("pk", flat=True)


@built_once
def _active(user_ids: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=user_ids, is_active=True)


def _signed_in_among(listeners: set[Listener]) -> dict[Listener, User]:
    """Unlike sitting at a table, listening does not keep a session from ending."""
    claims = {each: each.credential for each in listeners if each.credential}
    sessions = set(_unexpired({claim.session_key for claim in claims.values()}))
    users = {user.pk: user for user in _active({claim.user_id for claim in claims.values()})}
    return {
        listener: user
        for listener, claim in claims.items()
        if claim.session_key in sessions
        and (user := users.get(claim.user_id))
        and user.password == claim.password_hash
    }
