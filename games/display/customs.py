"""A table's customs and a reader's own settings, taken together."""

from django.urls import reverse

from accounts.models import User
from accounts.preferences import LoserWord, TochooWord, Words
from games.display.fragments import remembered
from games.display.rules import avoids_bhaabi
from games.models import Game, Room
from games.models.rules import Customs
from games.tableview.sight import Manner


def loser_word_for(reader: User | None, *tables: Customs | None) -> str:
    """Bhaabi offends many, so it is used only where nobody has chosen otherwise."""
    avoided = any(avoids_bhaabi(chooser) for chooser in (reader, *tables) if chooser)
    return LoserWord.LOSER.value if avoided else LoserWord.BHAABI.value


def manner_for(reader: User, game: Game, room: Room | None) -> Manner:
    """A game goes round as it was dealt. A room that gives up a word does so for its past too."""
    return Manner(
        game.is_anticlockwise,
        loser_word_for(reader, game, room),
        str(reader.tochoo_word),
        str(reader.hand_sort),
    )


def words_of(manner: Manner) -> Words:
    return Words(str(TochooWord(manner.tochoo_word).label), str(LoserWord(manner.loser_word).label))


def how_to_play_at(table: Customs) -> str:
    """The address of the rules, told in this table's customs."""
    return _how_to_play(table.is_anticlockwise, avoids_bhaabi(table))


@remembered
def _how_to_play(anticlockwise: bool, loser: bool) -> str:
    flags = ["anticlockwise"] * anticlockwise + ["loser"] * loser
    return reverse("how_to_play", query=dict.fromkeys(flags, "1"))
