"""Signing in with Google, which refuses the browsers that are built into other apps."""

import re

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.sessions import lifetimes

# Android marks a web view with "wv". On iOS one leaves out "Safari/", or adds its app's name.
_INSIDE_AN_APP = re.compile(
    r"; wv\)|\b(?:FBAN|FBAV|FB_IAB|Instagram|Snapchat|MicroMessenger|Line/|musical_ly)"
    r"|\((?:iPhone|iPad|iPod)(?!.*Safari/)"
)


class RememberForm(forms.Form):
    remember = lifetimes.remember_field()


def is_inside_an_app(request: HttpRequest) -> bool:
    return bool(_INSIDE_AN_APP.search(request.headers.get("User-Agent", "")[:500]))


def sign_in(request: HttpRequest) -> HttpResponse:
    # It can be imported only where Google is set up.
    from allauth.socialaccount.providers.google.views import oauth2_login

    is_connecting = request.GET.get("process") == "connect"
    if request.method != "POST":
        context = {
            "form": None if is_connecting else RememberForm(),
            "is_inside_an_app": is_inside_an_app(request),
        }
        return render(request, "account/google.html", context)
    if not is_connecting:
        lifetimes.note_choice(request, remember="remember" in request.POST)
    response: HttpResponse = oauth2_login(request)
    return response
