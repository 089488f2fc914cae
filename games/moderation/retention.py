"""Deleting old chat, and the copies of it in reports."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import Switches
from games.models import ChatMessage, Report

EVIDENCE_KEPT = timedelta(days=365)


def delete_old_chat() -> None:
    cutoff = timezone.now() - timedelta(days=settings.CHAT_KEPT_DAYS)
    if Switches.objects.get_or_create(pk=1)[0].retention_from <= cutoff:
        ChatMessage.objects.filter(sent_at__lt=cutoff).delete()
    stale = Report.objects.filter(
        case__resolved_at__lt=timezone.now() - EVIDENCE_KEPT, partner=None
    )
    stale.exclude(evidence={}).update(evidence={}, comment="")
