"""Game records, out of the site and into it."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, tidy
from games.engine.record import InvalidRecordError, Record, record_from_json, record_to_json
from games.engine.referee import parse_json, split_records, verdict_on
from games.engine.snapshot import state_from_json
from games.errors import RefusedError
from games.models import Audience, Game, Player

MAX_UPLOAD_BYTES = 500_000
MAX_UPLOAD_MOVES = 2000


def record_of(game: Game) -> dict[str, Any]:
    """Format 1, with the keys that this site adds to it."""
    assert game.finished_at is not None
    players, outcome = list(game.players.all()), state_from_json(game.snapshot).outcome
    return record_to_json(game.record()) | {
        "id": game.key,
        "players": [player.shown_name for player in players],
        "bots": [player.bot or ("remote" if player.is_remote else None) for player in players],
        "dealer": game.dealer,
        "ranked": game.is_ranked,
        "finished": game.finished_at.isoformat(timespec="seconds"),
        "order": outcome.order if outcome else None,
    }


def read_upload(content: bytes) -> tuple[Record, dict[str, Any]]:
    """The one legal record in a file, and its JSON. A refusal names the move and the cause."""
    if len(content) > MAX_UPLOAD_BYTES:
        raise RefusedError(
            _("The file is over %(limit)d KB.") % {"limit": MAX_UPLOAD_BYTES // 1000}
        )
    texts = split_records(content)
    if len(texts) > 1:
        wording = _("The file holds %(count)d records, one to a line. Upload one of them.")
        raise RefusedError(wording % {"count": len(texts)})
    try:
        data = parse_json(texts[0])
        record = record_from_json(data)
    except InvalidRecordError as error:
        raise RefusedError(_("That is not a game record: %(cause)s.") % {"cause": error}) from error
    if len(record.moves) > MAX_UPLOAD_MOVES:
        raise RefusedError(
            _("An upload has at most %(limit)d moves.") % {"limit": MAX_UPLOAD_MOVES}
        )
    verdict = verdict_on(record)
    if verdict["status"] == "illegal":
        wording = _("Move %(move)d, by seat %(seat)d, is illegal. %(reason)s")
        seat = record.moves[verdict["move"] - 1].seat
        raise RefusedError(
            wording % {"move": verdict["move"], "seat": seat, "reason": _(verdict["reason"])}
        )
    return record, data


@transaction.atomic
def store_upload(record: Record, data: dict[str, Any], uploader: User) -> Game:
    """Its seats belong to no account, so it touches nobody's history or rating."""
    seats = len(record.setup.hands)
    dealer = data.get("dealer")
    game = Game.create_from(
        record,
        uploader=uploader,
        audience=Audience.LINK,
        dealer=dealer if type(dealer) is int and 0 <= dealer < seats else None,
        show_counts=True,
        finished_at=timezone.now(),
    )
    Player.objects.bulk_create(
        Player(
            game=game,
            seat=seat,
            name=_label(data, "players", seat) or _("Seat %(seat)d") % {"seat": seat},
            bot=_label(data, "bots", seat),
        )
        for seat in range(seats)
    )
    return game


def _label(data: dict[str, Any], key: str, seat: int) -> str:
    """These keys are optional, so anything unexpected in them is passed over."""
    labels = data.get(key)
    label = labels[seat] if isinstance(labels, list) and seat < len(labels) else None
    return tidy(label)[:MAX_NAME_LENGTH] if isinstance(label, str) else ""
