"""Why a move is illegal, in words for the player who tried it."""

from enum import Enum

from games.engine.wording import gettext_noop


class Refusal(Enum):
    GAME_OVER = gettext_noop("The game is over.")
    NOT_IN = gettext_noop("You are not in this game.")
    NOT_YOUR_TURN = gettext_noop("It is not your turn.")
    NOT_HELD = gettext_noop("You do not hold that card.")
    LEAD_THE_ACE = gettext_noop("The Ace of Spades must be led first.")
    FIRST_TRICK_SPADE = gettext_noop("The first trick takes a spade and you hold one.")
    FIRST_TRICK_LOW = gettext_noop("With no spade, the first trick takes a 10 or lower.")
    FIRST_TRICK_HIGHEST = gettext_noop("With no spade, the first trick takes your highest card.")
    FOLLOW_SPADES = gettext_noop("Spades were led and you hold one.")
    FOLLOW_HEARTS = gettext_noop("Hearts were led and you hold one.")
    FOLLOW_DIAMONDS = gettext_noop("Diamonds were led and you hold one.")
    FOLLOW_CLUBS = gettext_noop("Clubs were led and you hold one.")
    DRAW_FIRST = gettext_noop("The player with the power must draw a card first.")
    NO_POWER = gettext_noop("Only a player with the power draws a card.")
    NOT_DRAWABLE = gettext_noop("That card was not thrown away before the last trick.")
    ANSWER_FIRST = gettext_noop("The request for cards must be answered first.")
    NOT_ASKED = gettext_noop("Nobody has asked for your cards.")
    TAKING_IS_OFF = gettext_noop("Take Cards is off in this game.")
    MUST_ASK = gettext_noop("In this game you must ask before you take cards.")
    NEED_NOT_ASK = gettext_noop("In this game cards are taken without asking.")
    TAKE_NEEDS_THREE = gettext_noop("Cards can be taken only while three or more are in.")
    TAKE_BETWEEN_TRICKS = gettext_noop("Cards can be taken only between tricks.")
    DRAWN_CARD_WAITING = gettext_noop("The drawn card must be led first.")
    ONLY_LEADER_ASKS = gettext_noop("Only the player who leads may ask for cards.")
    ALREADY_ASKED = gettext_noop("You have already asked on this lead.")
    SURRENDER_NEEDS_TWO = gettext_noop("You can surrender only when two players are left.")
    OFFER_STANDS = gettext_noop("An offer to surrender is already waiting for an answer.")
    ALREADY_OFFERED = gettext_noop("You have already offered to surrender in this trick.")
    NO_OFFER = gettext_noop("Nobody is offering to surrender to you.")
    NOT_WHOLE_HAND = gettext_noop("A player who drops out hands over exactly their own cards.")


MUST_FOLLOW = {
    "S": Refusal.FOLLOW_SPADES,
    "H": Refusal.FOLLOW_HEARTS,
    "D": Refusal.FOLLOW_DIAMONDS,
    "C": Refusal.FOLLOW_CLUBS,
}


class IllegalMoveError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
