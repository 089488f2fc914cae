"""Run against a running site, by `Site.call`."""

from games.models import Post, Room


def posts_begun():
    return Post.objects.count()


def rooms_opened():
    return Room.objects.count()
