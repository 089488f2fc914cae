"""Deleting old chat, the copies of it in reports, and the answers to old posts and messages."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.models import ChatMessage, Post, Receipts, Report

EVIDENCE_KEPT = timedelta(days=365)
POSTS_KEPT = timedelta(hours=12)


def delete_old_chat() -> None:
    cutoff = timezone.now() - timedelta(days=settings.CHAT_KEPT_DAYS)
    ChatMessage.objects.filter(kept_from__lt=cutoff).delete()
    stale = Report.objects.filter(
        case__resolved_at__lt=timezone.now() - EVIDENCE_KEPT, partner=None
    )
    stale.exclude(evidence={}).update(evidence={}, comment="")


def forget_old_posts() -> None:
    Post.objects.filter(begun_at__lt=timezone.now() - POSTS_KEPT).delete()
    Receipts.objects.filter(used_at__lt=timezone.now() - POSTS_KEPT).delete()
