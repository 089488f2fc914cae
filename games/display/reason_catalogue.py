"""The wording of each reason. It may say no more than its `Why` claims."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.bots.reasons import Why

_FOR_HINTS: dict[Why, StrOrPromise] = {
    Why.ONLY_CARD: _("No other card may be played."),
    Why.GETS_AWAY: ngettext_lazy(
        "The %(card)s gets away in this trick, whatever %(name)s does.",
        "After the %(card)s, %(name)s cannot stop this hand getting away within %(count)d tricks.",
        "count",
    ),
    Why.NO_WAY_OUT: ngettext_lazy(
        "Whichever card is played, %(name)s can get away in this trick.",
        "Whichever card is played, %(name)s can be sure to get away within %(count)d tricks.",
        "count",
    ),
    Why.SHOOTS_OUT: _("%(name)s led a drawn card, so a %(tochoo)s wins the shoot-out."),
    Why.FIRST_TRICK: _("The first trick is always thrown away, so no card can be picked up."),
    Why.DUCKS_A_VOID: _(
        "%(name)s has no %(suit)s, and the %(card)s stays safely under the %(other_card)s."
    ),
    Why.DUCKS: _("The %(card)s stays under the %(other_card)s, so it cannot pick up or win."),
    Why.HIGHEST_DUCK: _("The %(card)s is the highest that stays under the %(other_card)s."),
    Why.LEAVES_STRANDED: _(
        "After the %(card)s, %(name)s must lead a suit that this hand does not have."
    ),
    Why.LAST_TO_PLAY: _("Nobody plays after the %(card)s, so it wins and is thrown away."),
    Why.MUST_BE_BEATEN: _("%(name)s has only higher %(suit)s, and must beat the %(card)s."),
    Why.ALL_FOLLOW: _("Everyone still to play has %(suit)s, so the %(card)s cannot be picked up."),
    Why.MUST_FOLLOW: _("%(name)s has %(suit)s and must follow, so the %(card)s goes safely."),
    Why.DRAWS_OUT: _("The %(card)s forces out the %(other_card)s, leaving %(name)s no %(suit)s."),
    Why.MAKES_AN_EXIT: _(
        "%(name)s picks up the %(card)s, and would then have to beat the %(other_card)s with it."
    ),
    Why.KEEPS_AN_EXIT: _(
        "Playing the %(card)s keeps the %(other_card)s, which %(name)s would have to beat."
    ),
    Why.LAST_OF_SUIT: _(
        "Without the %(card)s this hand has no %(suit)s, and can meet them with a %(tochoo)s."
    ),
    Why.SHEDS_A_RISK: _("%(name)s has no %(suit)s, so the %(card)s would be risky to keep."),
    Why.SHEDS_THE_TOP: _("No other hand can beat the %(card)s, and here it goes safely."),
    Why.SHEDS_THE_HIGHEST: _("This hand has nothing above the %(card)s, and %(name)s picks it up."),
    Why.SHEDS_ITS_BEST: _(
        "The %(card)s is this hand’s highest of its suit, and %(name)s picks it up."
    ),
    Why.CANNOT_DUCK: _(
        "No playable card stays under the %(other_card)s, so the highest may as well go."
    ),
    Why.AVOIDS_A_VOID: _(
        "%(name)s has no %(other_suit)s, but nobody is known to be out of %(suit)s."
    ),
    Why.CANNOT_ESCAPE: _("%(name)s has no %(suit)s, so any card played here is picked up."),
    Why.FETCHES_A_CARD: _(
        "%(name)s has no %(suit)s, so the %(card)s picks up on purpose, for one of their "
        "cards and the next lead."
    ),
    Why.LOWEST_OUT: _("Anyone who follows suit must beat the %(card)s."),
    Why.NO_VOID_SHOWN: _(
        "Other hands hold %(count)d %(suit)s, and nobody still to play is known to have none."
    ),
    Why.BEATEN_BY: _(
        "%(suit)s in other hands: %(count)d above the %(card)s, and %(against)d below."
    ),
    Why.TAKES_A_VOID: _(
        "%(name)s plays next and has no %(suit)s, so would meet them with a %(tochoo)s."
    ),
    Why.TAKES_A_LOW_CARD: _("%(name)s has the %(card)s, lower than any %(suit)s in this hand."),
    Why.TAKES_FEW: ngettext_lazy(
        "It adds %(count)d card to this hand, and %(name)s no longer plays after it.",
        "It adds %(count)d cards to this hand, and %(name)s no longer plays after it.",
        "count",
    ),
}
_FOR_VERDICTS: dict[Why, StrOrPromise] = {
    Why.LETS_AWAY: ngettext_lazy(
        "%(name)s can answer the %(card)s with the %(other_card)s, and get away at once.",
        "After the %(card)s, %(name)s can play the %(other_card)s and be sure to get away within "
        "%(count)d tricks.",
        "count",
    ),
    Why.LED_BACK: _(
        "%(name)s picks up the %(card)s, and by leading it back can be sure to get away within "
        "%(count)d tricks."
    ),
    Why.KEEPS_THE_LEAD: ngettext_lazy(
        "The %(card)s wins the trick, and %(name)s gets away at once.",
        "The %(card)s wins the lead, and %(name)s can then be sure to get away within "
        "%(count)d tricks.",
        "count",
    ),
    Why.SUIT_IS_GONE: _("Nobody else has any %(suit)s, so the %(card)s is sure to be picked up."),
    Why.SURE_PICKUP: _("%(name)s has no %(suit)s, and the %(card)s would be highest and pick up."),
    Why.VOID_BEHIND: _(
        "%(name)s has no %(suit)s, so the %(card)s picks up unless somebody beats it first."
    ),
    Why.TOO_FEW_OUT: _(
        "With %(against)d still to play and only %(count)d of the %(suit)s in other hands, "
        "not everyone can follow the %(card)s."
    ),
    Why.CAN_BE_DUCKED: _(
        "%(name)s can play the %(other_card)s under the %(card)s, and so avoid the lead."
    ),
    Why.GIVES_AN_EXIT: _("The %(card)s gives %(name)s a lead that this hand would have to beat."),
    Why.SPENDS_AN_EXIT: _(
        "The %(card)s is the only card in this hand that %(name)s would have to beat, so it is "
        "worth keeping."
    ),
    Why.EASIER_TO_BEAT: _(
        "More cards in other hands can beat the %(card)s than the %(other_card)s: "
        "%(count)d against %(against)d."
    ),
    Why.HARDER_TO_LOSE: _(
        "The %(card)s is the worse one to keep, as fewer cards in other hands can beat it than "
        "the %(other_card)s: %(count)d against %(against)d."
    ),
    Why.SAFER_SUIT: _(
        "Other hands hold more %(suit)s than %(other_suit)s: %(count)d against %(against)d."
    ),
    Why.SHORTER_SUIT: _(
        "This hand is nearer to running out of %(suit)s than of %(other_suit)s: "
        "%(count)d against %(against)d."
    ),
    Why.FREE_TO_SHED: _(
        "Neither card can come back here, so it is a free chance to lose the %(card)s and keep "
        "the lower %(other_card)s."
    ),
    Why.KEEPS_THE_STRONGER: _(
        "Playing the %(card)s keeps the %(other_card)s, which fewer cards in other hands can "
        "beat: %(against)d against %(count)d."
    ),
    Why.KEEPS_THE_LOWER: _("Playing the %(card)s keeps the lower %(other_card)s for later."),
}
HINT_REASONS = {f"reason.{why}": wording for why, wording in _FOR_HINTS.items()}
VERDICT_REASONS = {f"reason.{why}": wording for why, wording in _FOR_VERDICTS.items()}
