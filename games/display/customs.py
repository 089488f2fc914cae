"""A table's customs and a reader's own settings, taken together."""

from accounts.models import User
from accounts.preferences import LoserWord, TochooWord, Words
from games.models import Game, Room
from games.models.rules import Customs
from games.tableview.sight import Manner


def loser_word_for(reader: User | None, *tables: Customs | None) -> str:
    """Bhaabi offends many, so it is used only where nobody has chosen otherwise."""
    chosen = (chooser.loser_word for chooser in (reader, *tables) if chooser)
    return LoserWord.LOSER.value if LoserWord.LOSER in chosen else LoserWord.BHAABI.value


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
