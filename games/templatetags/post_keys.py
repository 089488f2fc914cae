"""Stands in for Django's `csrf_token` tag, so that every form has a key, even allauth's."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from games.pages.posts.answers import KEY_FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), KEY_FIELD, secrets.token_urlsafe(16))
