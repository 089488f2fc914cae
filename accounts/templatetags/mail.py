from typing import Any

from django import template

from accounts.mail import outbox

register = template.Library()
register.simple_tag(outbox.destination, name="mail_destination")


@register.inclusion_tag("account/mail_status.html", takes_context=True)
def mail_status(context: template.RequestContext, to: str) -> dict[str, Any]:
    """What has become of the mail that this browser asked to have sent to that address."""
    return outbox.news_for(context.request, to)
