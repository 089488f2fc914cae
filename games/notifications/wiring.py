"""Connects notifications to the rest of the site, when it starts."""

from django.contrib.auth.signals import user_logged_out

from accounts.deletion import account_deleting
from accounts.export import exporting
from accounts.guests import guest_merging
from accounts.sessions.store import session_renamed
from games.news.subjects import offer
from games.notifications import personal_data
from games.notifications.kinds import register
from games.notifications.push import subscriptions
from games.notifications.subjects import BELL, LIST
from games.notifications.turns import YOUR_TURN


def connect() -> None:
    offer(BELL, LIST)
    register(YOUR_TURN)
    account_deleting.connect(personal_data.erase)
    exporting.connect(personal_data.export)
    guest_merging.connect(personal_data.adopt)
    session_renamed.connect(subscriptions.follow_session)
    user_logged_out.connect(subscriptions.end_on_signing_out)
