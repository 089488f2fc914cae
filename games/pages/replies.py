"""Answers to an htmx post. `static/js/replies.js` shows and speaks them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, reswap, trigger_client_event

from accounts.stale_forms import StaleFormMixin
from accounts.throttle import ThrottledError
from games.errors import OvertakenError, RefusedError

_Form = TypeVar("_Form", bound=forms.BaseForm)


def done(text: str = "") -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), "done", {"text": text})


def done_and_go(request: HttpRequest, url: str, text: str) -> HttpResponse:
    messages.success(request, text)
    return HttpResponseClientRedirect(url)


def refused(error: RefusedError | ThrottledError) -> HttpResponse:
    """The one way from a refusal to a reply. Its class alone decides the status."""
    text, status = _in_words(error), 429 if isinstance(error, ThrottledError) else error.status
    details = {"newer": error.newer} if isinstance(error, OvertakenError) else {}
    return refused_with(text, status, **details)


def refused_with(text: str, status: int, **details: object) -> HttpResponse:
    response = HttpResponse(text, content_type="text/plain", status=status)
    return trigger_client_event(reswap(response, "none"), "refused", {"text": text, **details})


def action(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A post whose refusal is told on the page that sent it, where what was typed still is."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except (RefusedError, ThrottledError) as error:
            return refused(error)

    # Carried through `wraps`, so that a test can tell these routes from pages.
    wrapper.__dict__["is_action"] = True
    return wrapper


def _in_words(error: RefusedError | ThrottledError) -> str:
    if isinstance(error, RefusedError):
        return str(error)
    wording = _("Slow down: %(times)d in %(minutes)d minutes is the limit.")
    return wording % {"times": error.limit.times, "minutes": -(-error.limit.seconds // 60)}


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Puts a refusal among the form's errors, as a page of its own would lose what was typed."""
    try:
        yield
    except (RefusedError, ThrottledError) as error:
        form.add_error(field, _in_words(error))


def valid(form: _Form) -> _Form:
    """Refuses with the first thing that is wrong."""
    for name, errors in form.errors.items():
        text = f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
        if isinstance(form, StaleFormMixin) and name in form.overtaken:
            raise OvertakenError(text, {form[name].html_initial_name: form[name].initial})
        raise RefusedError(text)
    return form


def posted_number(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name, ""), name)


def whole_number(text: str, name: str) -> int:
    if text.isdecimal() and len(text) < 18:
        return int(text)
    raise RefusedError(_("That message has a missing or wrong “%(field)s”.") % {"field": name})
