"""What has become of the mail that a browser asked for."""

from accounts.mail import outbox
from games.news.subjects import States, Subject, Watches


def _read(watches: Watches) -> States:
    progress = outbox.progress_for({watch.session_key for watch in watches})
    return {watch: progress.get(watch.session_key) for watch in watches}


MAIL = Subject("mail", _read, seconds=1, is_for_the_suspended=True)
