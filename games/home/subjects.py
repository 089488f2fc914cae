"""Tells a home page that is left open of arrivals, games and calls in its reader's rooms."""

from games.home import own_rooms
from games.news.subjects import States, Subject, Watches, people_among


def _read(watches: Watches) -> States:
    people = people_among(watches)
    versions = own_rooms.versions_for({user.pk for user in people.values()})
    return {watch: versions[user.pk] for watch, user in people.items()}


HOME = Subject("home", _read)
