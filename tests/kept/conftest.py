from datetime import timedelta

import pytest
from django.db.models import F

from games.models import ChatMessage, Game, Member, Room, SeasonStart
from games.rooms import membership
from tests.support.tables import Party


class Family(Party):
    """A kept room, which its first person owns."""

    def __init__(self, names="Asha Bilal Chand", **settings):
        super().__init__(names, **{"is_kept": True, "turn_seconds": 0} | settings)
        self.owner = self.users[0]

    def go_home(self):
        for person in self.table.people:
            membership.leave(self.id, person.user_id)
        return self

    def come(self, *indexes):
        for index in indexes:
            membership.join(self.id, self.users[index])
        return self

    def let_pass(self, **time):
        """Moves all that has happened in the room that far into the past."""
        dated = {
            Room.objects.filter(
                pk=self.id
            ): "created_at used_at evening_began_at widened_at closed_at",
            Member.objects.filter(room=self.id): "seen_at left_at",
            Game.objects.filter(room=self.id): "started_at finished_at",
            SeasonStart.objects.filter(room=self.id): "at",
            ChatMessage.objects.filter(room=self.id): "sent_at",
        }
        for rows, names in dated.items():
            rows.update(**{name: F(name) - timedelta(**time) for name in names.split()})
        return self

    def regular(self, index):
        return self.member(index).regular_id


@pytest.fixture
def family(sent):
    return Family()
