"""An admin's help for someone who has forgotten their password."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import reset_links
from accounts.models import StaffAction, StaffDeed, User
from games.errors import RefusedError
from games.moderation import authority, news


def may_be_given_a_link(person: User) -> bool:
    has_a_password = not (person.is_guest or hasattr(person, "bot_account"))
    return reset_links.are_offered() and person.is_active and has_a_password


@transaction.atomic
def give_reset_link(actor: User, user_id: int, reason: str) -> str:
    """Returns its path."""
    authority.check_admin(actor)
    person = User.objects.select_for_update(no_key=True).get(pk=user_id)
    authority.check_may_act_on(actor, person)
    if not may_be_given_a_link(person):
        raise RefusedError(_("Only a person’s account, on a site with no mail, gets such a link."))
    if reset_links.is_in_a_game(person):
        raise RefusedError(
            _("They are in a game, and the link would show their cards. Wait until it has ended.")
        )
    StaffAction.record(actor, StaffDeed.RESET_LINK, reason, person)
    told = gettext_noop("An admin has made a link that resets your password. See Notices.")
    news.tell([person.pk], told)
    return reset_links.make(person, actor, reason)
