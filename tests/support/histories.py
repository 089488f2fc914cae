"""People who have played for years, made by copying one real game: see `Site.call`."""

from datetime import timedelta
from random import Random

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from accounts.players import GUEST_SESSION_KEY
from games import engine
from games.models import Audience, Game, Member, Player, Rating, RatingChange, StoredMove
from games.rooms import membership, presence
from tests.support.staff import guest
from tests.support.staging import sign_in_many
from tests.support.tables import Party

SEATS = 4


def ranked_people(count):
    """Established players, who fill the leaderboard."""
    users = [User.objects.create_user(f"Rival{number}") for number in range(count)]
    now = timezone.now()
    Rating.objects.bulk_create(
        Rating(user=user, points=1100 + number * 7919 % 800, sigma=1, games=40, last_played_at=now)
        for number, user in enumerate(users)
    )
    return users


def give_history(user, count, others, *, with_moves=False):
    """So many finished games among `others`, of which every second is ranked and public."""
    party = Party(" ".join(u.username for u in others[:SEATS]), turn_seconds=0)
    hands = engine.deal(engine.Rules(), SEATS, 0, random := Random(count))
    real = party.deal(*map(" ".join, hands.hands), leader=hands.leader).finish().game
    for member in party.users:
        membership.leave(party.id, member.pk)
    same = {name: getattr(real, name) for name in ("setup", "snapshot", "seq", "show_counts")}
    games = Game.objects.bulk_create(
        Game(
            room=real.room,
            finished_at=real.finished_at - timedelta(hours=count - number),
            is_ranked=bool(number % 2),
            audience=Audience.EVERYONE if number % 2 else Audience.PLAYERS,
            **same,
        )
        for number in range(count)
    )
    seats = Player.objects.bulk_create(
        Player(game=game, seat=seat, user=u, name=u.name, place=place, is_bhaabi=place == SEATS)
        for game in games
        for seat, (u, place) in enumerate(
            zip([user, *random.sample(others, 3)], random.sample([1, 2, 3, 4], 4), strict=True)
        )
    )
    if not user.is_guest:
        _rate(user, [seat for seat in seats if seat.user == user and seat.game.is_ranked])
    if with_moves:
        _copy_moves(real, games)


def _rate(user, seats):
    figures = {"user": user, "mu": 25, "sigma": 1}
    RatingChange.objects.bulk_create(
        RatingChange(
            player=seat,
            points=1500 + games % 37,
            gain=1,
            games=games,
            played_at=seat.game.finished_at,
            **figures,
        )
        for games, seat in enumerate(seats, 1)
    )
    Rating(games=len(seats), last_played_at=timezone.now(), **figures).save()


def _copy_moves(real, games):
    table, columns = StoredMove._meta.db_table, "seq, seat, action, cards, cause, made_at"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (game_id, {columns}) "
            f"SELECT g.id, m.{columns} FROM games_game g, {table} m "
            "WHERE m.game_id = %s AND g.id BETWEEN %s AND %s ORDER BY g.id, m.seq",
            [real.pk, games[0].pk, games[-1].pk],
        )


def give_rooms(user, others):
    """Three kept rooms, with a game going on in the last, whose code is returned."""
    for first in (0, 3, 6):
        names = " ".join(friend.username for friend in others[first : first + 3])
        party = Party(names, is_kept=True, turn_seconds=0)
        membership.join(party.id, user)
        party.start().finish()
        if first < 6:
            for person in (*party.users, user):
                membership.leave(party.id, person.pk)
    party.start()
    return party.room.code


def fill_lobby(hosts):
    for host in hosts:
        presence.arrive(Party(host.username, is_public=True).id, host.pk)


def session_of_guest(user):
    session = SessionStore()
    session[GUEST_SESSION_KEY] = user.pk
    session.create()
    return session.session_key


@transaction.atomic
def lived_in_site(games):
    """A full leaderboard, a lobby, and people with rooms and games. Returns who they are."""
    others = ranked_people(150)
    fill_lobby(others[-20:])
    gul = guest("Gul")
    (player, session), (veteran, veterans) = sign_in_many(2)
    for user, count in ((gul, 50), (player, 50), (veteran, games)):
        give_history(user, count, others, with_moves=user == veteran)
    people = {"guest": (gul, session_of_guest(gul)), "player": (player, session)}
    people["veteran"] = (veteran, veterans)
    return {
        who: {"name": user.name, "session": key, "room": give_rooms(user, others[10 * n :])}
        for n, (who, (user, key)) in enumerate(people.items(), 1)
    }


def keep_everyone_online():
    """No socket is open, so the sweep would otherwise empty the lobby."""
    Member.objects.filter(left_at=None).update(
        online=True, seen_at=timezone.now() + timedelta(hours=1)
    )
