from django import forms
from django.http import QueryDict

from accounts.stale_forms import StaleFormMixin
from tests.support.pages import fields_of

SHOWN = {"name": "Ours", "about": "a\nb", "seats": 4, "cut": None, "is_open": False}


class Settings(StaleFormMixin, forms.Form):
    name = forms.CharField()
    about = forms.CharField(widget=forms.Textarea)
    seats = forms.TypedChoiceField(
        choices={4: "Four", 5: "Five", 6: "Six"}, coerce=int, widget=forms.RadioSelect
    )
    cut = forms.IntegerField(required=False)
    is_open = forms.BooleanField(required=False)


def saved(form, present, **typed):
    data = QueryDict(mutable=True)
    data.update(fields_of(str(form)) | typed)
    return Settings(data, initial=SHOWN | present)


def test_what_was_left_alone_takes_the_newer_value():
    newer = {"about": "c", "seats": 5, "cut": 8, "is_open": True}
    form = saved(Settings(initial=SHOWN), newer, name="Mine")
    assert form.is_valid()
    assert form.cleaned_data == newer | {"name": "Mine"}


def test_a_newer_value_may_be_empty():
    form = saved(Settings(initial=SHOWN | {"cut": 8, "is_open": True}), {})
    assert form.is_valid()
    assert (form.cleaned_data["cut"], form.cleaned_data["is_open"]) == (None, False)


def test_what_both_changed_is_shown_and_can_then_be_replaced():
    newer = {"seats": 5, "is_open": True}
    form = saved(Settings(initial=SHOWN), newer, seats="6", name="Mine")
    assert list(form.errors) == ["seats"]
    assert "“Five”" in form.errors["seats"][0]
    again = saved(form, newer)
    assert again.is_valid()
    assert [again.cleaned_data[name] for name in ("seats", "name", "is_open")] == [6, "Mine", True]


def test_the_same_change_twice_is_no_conflict():
    assert saved(Settings(initial=SHOWN), {"seats": 6}, seats="6").is_valid()


def test_a_post_that_says_nothing_of_what_it_was_shown_is_taken_as_it_is():
    form = Settings({"name": "Mine", "about": "c", "seats": 5}, initial=SHOWN | {"is_open": True})
    assert form.is_valid()
    assert (form.cleaned_data["seats"], form.cleaned_data["is_open"]) == (5, False)
