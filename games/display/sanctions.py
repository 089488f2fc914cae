from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Sanction


def in_words(sanction: Sanction) -> str:
    if sanction.expires_at is None:
        return _("A moderator’s reason: %(reason)s") % {"reason": sanction.reason}
    wording = _("That ends in %(time)s. A moderator’s reason: %(reason)s")
    return wording % {"time": timeuntil(sanction.expires_at), "reason": sanction.reason}
