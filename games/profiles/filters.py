"""The filters over a game history."""

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.forms import TidyField
from accounts.names import MAX_NAME_LENGTH, name_key
from accounts.spelling import pattern_for
from games.display.levels import LEVELS
from games.models import Player


class HistoryFilter(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind"),
        required=False,
        choices={
            "": _("Real games"),
            "ranked": _("Ranked"),
            "casual": _("Casual"),
            "offline": _("Offline"),
            "daily": _("Daily deal"),
            "practice": _("Practice"),
        },
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices={"": _("Any"), "away": _("Got away"), "lost": _("Lost")},
    )
    opponent = TidyField(label=_("Opponent"), required=False, max_length=MAX_NAME_LENGTH)

    def narrow(self, seats: QuerySet[Player]) -> QuerySet[Player]:
        """A filter with an error is shown with it, and narrows nothing."""
        self.is_valid()
        kind, result, opponent = (self.cleaned_data.get(name) for name in self.fields)
        seats = seats.filter(
            game__is_practice=kind in ("practice", "daily"),
            game__daily_hand__isnull=kind != "daily",
        )
        if kind in ("ranked", "casual"):
            seats = seats.filter(game__is_ranked=kind == "ranked")
        if kind in ("casual", "offline"):
            seats = seats.filter(game__is_offline=kind == "offline")
        if result:
            lost = Q(is_bhaabi=True) | Q(dropped=True)
            seats = seats.filter(lost if result == "lost" else ~lost)
        if opponent:
            named = Q(user__username_key=name_key(opponent)) | Q(
                name__regex=f"^{pattern_for(opponent)}$"
            )
            shown = (b for b, name in LEVELS.items() if name_key(str(name)) == name_key(opponent))
            levels = [opponent.lower(), *shown]
            theirs = Player.objects.filter(named | Q(bot__in=levels), game=OuterRef("game"))
            seats = seats.filter(Exists(theirs))
        return seats
