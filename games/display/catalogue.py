"""The wording of every message of a table, by its key."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.display.reason_catalogue import HINT_REASONS, VERDICT_REASONS
from games.engine import Refusal
from games.tableview.hand import key_of_refusal

_HAPPENINGS = {
    "dealt": _("A new game is dealt."),
    "led.you": _("You lead the %(card)s."),
    "led.other": _("%(name)s leads the %(card)s."),
    "played.you": _("You play the %(card)s."),
    "played.other": _("%(name)s plays the %(card)s."),
    "tochoo.you": _("You play the %(card)s: a %(tochoo)s!"),
    "tochoo.other": _("%(name)s plays the %(card)s: a %(tochoo)s!"),
    "won_trick.you": _("You win the trick."),
    "won_trick.other": _("%(name)s wins the trick."),
    "stalemate.you": _("Stalemate: you win the trick, and it is thrown away."),
    "stalemate.other": _("Stalemate: %(name)s wins the trick, and it is thrown away."),
    "got_away.you": _("You get away!"),
    "got_away.other": _("%(name)s gets away."),
    "has_power.you": _("You have the power and must draw."),
    "has_power.other": _("%(name)s has the power and must draw."),
    "drew.you": _("You draw a card."),
    "drew.other": _("%(name)s draws a card."),
    "asked.you": _("You ask %(other)s for their cards."),
    "asked.other": _("%(name)s asks %(other)s for their cards."),
    "asked.to_you": _("%(name)s asks for your cards."),
    "refused.you": _("You keep your cards."),
    "refused.other": _("%(name)s keeps their cards."),
    "took_hand.you": _("You take the cards of %(other)s."),
    "took_hand.other": _("%(name)s takes the cards of %(other)s."),
    "took_hand.to_you": _("%(name)s takes your cards."),
    "offered.you": _("You offer to surrender."),
    "offered.other": _("%(name)s offers to surrender."),
    "declined.you": _("You decline the surrender."),
    "declined.other": _("%(name)s declines the surrender."),
    "offer_lapsed.you": _("Your offer to surrender has lapsed."),
    "offer_lapsed.other": _("The offer by %(name)s to surrender has lapsed."),
    "surrendered.you": _("You surrender."),
    "surrendered.other": _("%(name)s surrenders."),
    "dropped.you": _("You drop out."),
    "dropped.other": _("%(name)s drops out."),
    "lost.you": _("You are the %(bhaabi)s."),
    "lost.other": _("%(name)s is the %(bhaabi)s."),
    "picked_up.you": ngettext_lazy(
        "You pick up %(count)d card.", "You pick up %(count)d cards.", "count"
    ),
    "picked_up.other": ngettext_lazy(
        "%(name)s picks up %(count)d card.", "%(name)s picks up %(count)d cards.", "count"
    ),
    "timed_out.you": _("Your time ran out."),
    "timed_out.other": _("%(name)s ran out of time."),
}
_STAND_IN = {
    "stand_in.led.you": _("A bot leads the %(card)s for you."),
    "stand_in.led.other": _("A bot leads the %(card)s for %(name)s."),
    "stand_in.played.you": _("A bot plays the %(card)s for you."),
    "stand_in.played.other": _("A bot plays the %(card)s for %(name)s."),
    "stand_in.tochoo.you": _("A bot plays the %(card)s for you: a %(tochoo)s!"),
    "stand_in.tochoo.other": _("A bot plays the %(card)s for %(name)s: a %(tochoo)s!"),
    "stand_in.refused.you": _("A bot answers for you, and keeps your cards."),
    "stand_in.refused.other": _("A bot answers for %(name)s, and keeps their cards."),
    "stand_in.turn.you": _("A bot is about to play for you."),
    "stand_in.turn.other": _("A bot is about to play for %(name)s."),
    "choice.stand_in": _("You are marked absent, and a bot plays for you until you are back."),
}
_DELAYS = {
    "halt.paused": _("The game is paused."),
    "halt.deserted": _("The game waits until someone is back."),
    "nudged": _("The others are waiting for you."),
    "nudged.you": _(
        "The others are waiting for you. "
        "They can let a bot play for you %(seconds)d seconds after their nudge."
    ),
    "nudged.other": _(
        "%(name)s has been nudged. "
        "You can hand their seat to a bot %(seconds)d seconds after the nudge."
    ),
    "pause.asked.you": _("You have asked the host for a pause."),
    "pause.asked.other": _("%(name)s asks for a pause."),
    "pause.granted": _("The host has paused the game, for %(minutes)d minutes at most."),
}
_PROMPTS = {
    "winning.you": _("You are highest, and would pick up."),
    "winning.other": _("%(name)s is highest, and would pick up."),
    "winning.safe.you": _("You are highest."),
    "winning.safe.other": _("%(name)s is highest."),
    "their_turn.arrive": _("Waiting for %(name)s to reach the table."),
    "their_turn.answer": _("%(name)s to answer."),
    "their_turn.play": _("%(name)s to play."),
    "their_turn.lead": _("%(name)s to lead."),
    "your_turn.answer": _("Your turn: give or keep your cards."),
    "your_turn.lead": _("Your turn to lead."),
    "your_turn.lead_card": _("Your turn: lead the %(card)s."),
    "your_turn.shoot_out": _("Your turn: lead the %(card)s. If it meets a %(tochoo)s, you lose."),
    "your_turn.follow": _("Your turn: follow %(suit)s."),
    "your_turn.play": _("Your turn to play."),
    "your_turn.highest": _("Your turn: no %(suit)s, so play your highest card."),
    "your_turn.tochoo": _("Your turn: no %(suit)s, so play a %(tochoo)s."),
}
_CARDS = {
    "cry": _("%(tochoo)s!"),
    "felt.next_game": _("Next game"),
    "seat.draws": ngettext_lazy("%(count)d draw", "%(count)d draws", "count"),
    "seat.draws_of": _("%(count)d of %(most)d draws"),
    "trick.on_table": _("On the table: %(plays)s."),
    "trick.play": _("%(name)s %(card)s"),
    "hand.size": ngettext_lazy("You hold %(count)d card.", "You hold %(count)d cards.", "count"),
    "known.lacks": _("No %(suit)s."),
    "hand.not_your_turn": _("Not your turn."),
    "hand.cannot_play": _("Cannot be played. %(reason)s"),
    **{key_of_refusal(refusal): _(refusal.value) for refusal in Refusal},
}
_CHOICES = {
    "choice.asked": _("%(asked_by)s asks for your cards. Give them and you get away."),
    "choice.offered": _("%(neighbour)s offers to surrender and be the %(bhaabi)s."),
    "choice.queued": _("You will take the cards of %(neighbour)s when this trick ends."),
    "choice.take": _("You get every card of %(neighbour)s, who then gets away."),
    "choice.surrender": _("If %(neighbour)s accepts, you are the %(bhaabi)s."),
    "choice.offer_made": _("You have offered to surrender. Play goes on until it is answered."),
    "choice.leaving": _(
        "You left this game or were removed, so you drop out when your turn comes."
    ),
    "choice.dealt_in_next": _("You are watching, and will be dealt in next time."),
    "standing.watching": _("You are watching."),
    "standing.dropped": _("You are out of this game."),
}
_RESULTS = {
    "fate.away": _("got away"),
    "fate.dropped": _("dropped out"),
    "result.you_got_away": _("You got away."),
    "result.no_draw.you": _(
        "Nobody draws in this game, so winning with your last card was enough."
    ),
    "result.no_draw.other": _(
        "Nobody draws in this game, so %(name)s got away by winning with their last card."
    ),
    "result.order": _("Finishing order: %(names)s."),
    # Not "holding cards": whoever wins the last trick with their last card holds none.
    "loss.last_in.you": _("You lose: you were the last one left in the game."),
    "loss.last_in.other": _("%(name)s loses, as the last one left in the game."),
    "loss.highest.you": _("You lose: your card was the highest as everyone else ran out."),
    "loss.highest.other": _("%(name)s loses, with the highest card as everyone else ran out."),
    "loss.third_draw.you": _("You lose: you drew three times and did not get away."),
    "loss.third_draw.other": _("%(name)s loses, after drawing three times without getting away."),
    "loss.shoot_out.you": _("You lose the shoot-out: the card that you drew met a %(tochoo)s."),
    "loss.shoot_out.other": _("%(name)s loses the shoot-out: the drawn card met a %(tochoo)s."),
    "loss.surrender.you": _("You lose: you surrendered."),
    "loss.surrender.other": _("%(name)s loses by surrendering."),
    "loss.drop.you": _("You lose: you dropped out."),
    "loss.drop.other": _("%(name)s loses by dropping out."),
    "loss.timeout.you": _("You lose: your time ran out."),
    "loss.timeout.other": _("%(name)s loses by running out of time."),
    "loss.left.you": _("You lose: you left during the game."),
    "loss.left.other": _("%(name)s loses by leaving during the game."),
    "loss.removed.you": _("You lose: you were removed during the game."),
    "loss.removed.other": _("%(name)s loses, having been removed during the game."),
}
_WAITING = {
    "waiting.stopped": _("The game was stopped, and counts for nobody."),
    "waiting.called_off.you": _("The game is called off, as you did not reach the table in time."),
    "waiting.called_off.other": _("The game is called off, as %(names)s did not reach the table."),
    "waiting.unrated": _("No rating has changed."),
    "waiting.loading": _("Taking your seat. Your clock has not started."),
    "waiting.next_game": _("A game is on, closed to spectators. You will be dealt in next time."),
    "waiting.closed_game": _("A game is on, closed to spectators."),
    "waiting.finished": _("This table has finished."),
    "waiting.everyone": _("The cards are dealt when everyone is here."),
    "waiting.players": _("Waiting for players: a game needs at least three."),
    "waiting.seat": _("Every seat is taken, and you are number %(count)d in line."),
    "waiting.place": _("You are not in the next game, and are number %(count)d in line."),
    "waiting.sat_out": _("The host has you sit out the next game."),
    "waiting.you": _("Ready when you are."),
    "waiting.host": _("Waiting for the host to deal."),
}
_RECAPS = {
    "recap.while_gone": _("While you were gone:"),
    "recap.since_move": _("Since your last move:"),
    "recap.since_deal": _("Since the deal:"),
    "recap.tricks": ngettext_lazy("%(count)d trick ended.", "%(count)d tricks ended.", "count"),
    "recap.played_for_you": ngettext_lazy(
        "A bot played %(count)d card for you.", "A bot played %(count)d cards for you.", "count"
    ),
    "recap.picked_up": ngettext_lazy(
        "You picked up %(count)d card.", "You picked up %(count)d cards.", "count"
    ),
    "recap.kept": _("You were asked for your cards, and kept them."),
    "recap.took_hand.you": _("You took the cards of %(other)s."),
    "recap.took_hand.other": _("%(name)s took the cards of %(other)s."),
    "recap.took_hand.to_you": _("%(name)s took your cards."),
    "recap.got_away": _("%(name)s got away."),
    "recap.dropped": _("%(name)s dropped out."),
    "recap.ended": _("Your game ended."),
    "recap.dealt": _("A new game was dealt."),
    "recap.over": _("The game is over."),
    "recap.still_in": _("You are still in."),
    "recap.out.timeout": _("You are out of this game, as your time ran out."),
    "recap.out.left": _("You are out of this game, as you left it."),
    "recap.out.removed": _("You are out of this game, as you were removed from it."),
}
_LESSONS = {
    "lesson.follow-suit.opening": _(
        "Get rid of your cards. You must follow the suit that is led, if you can."
    ),
    "lesson.follow-suit.moral": _(
        "When everyone follows, the trick is thrown away: shed high cards then."
    ),
    "lesson.tochoo.opening": _("You have no Hearts. When they are led, that is good news."),
    "lesson.tochoo.moral": _(
        "A %(tochoo)s stops the trick. The highest card of the suit led picks it up."
    ),
    "lesson.power.opening": _(
        "With two players left, winning with your last card is not enough. Try it."
    ),
    "lesson.power.moral": _(
        "You get away only when your last card is beaten, so keep a low one for last."
    ),
    "lesson.take-cards.opening": _(
        "The next player has no Hearts, so any that you lead comes back to you. "
        "Choose Take Cards, and ask for their cards."
    ),
    "lesson.take-cards.moral": _(
        "Taking a hand lets that player get away, but they cannot %(tochoo)s you again."
    ),
    "lesson.missed": _("You did not use Take Cards, so the next player could %(tochoo)s you."),
    "lesson.over": _("The lesson is over."),
    "lesson.play_on": _("Now play on until you get away."),
    "lesson.tip.drawn": _("Your last card won, so you drew a thrown-away card. You must lead it."),
    "lesson.tip.last_tochoo": _("You cannot follow, so your last card is a %(tochoo)s."),
    "lesson.tip.tochoo": _(
        "You cannot follow, so any card is a %(tochoo)s. Give away your highest."
    ),
    "lesson.tip.last": _("Play your last card."),
    "lesson.tip.lead": _("You lead, with any card. A low one is safest."),
    "lesson.tip.only": _("Play your only card of the suit led."),
    "lesson.tip.follow": _("Play any card of the suit led. The highest one leads next."),
}
_REPLIES = {
    "hint.card": _("Hint: play the %(card)s."),
    "hint.take": _("Hint: choose Take Cards."),
    "reply.moved_on": _("The table had already moved on, so that was not played."),
    "reply.not_queued": _("You are not waiting to take cards."),
}
CATALOGUE: dict[str, StrOrPromise] = {
    **_HAPPENINGS,
    **_STAND_IN,
    **_DELAYS,
    **_PROMPTS,
    **_CARDS,
    **_CHOICES,
    **_RESULTS,
    **_WAITING,
    **_RECAPS,
    **_LESSONS,
    **_REPLIES,
    **HINT_REASONS,
    **VERDICT_REASONS,
    "fate.lost": "%(bhaabi)s",
}
