from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from games.errors import ForbiddenError
from games.moderation import authority
from games.pages.replies import action

View = Callable[..., HttpResponse]
Test = Callable[[User], bool]


def is_admin(user: User) -> bool:
    return user.is_superuser


def is_staff(user: User) -> bool:
    return user.moderates


def has_rooms(user: User) -> bool:
    return authority.rooms_of(user) is not None


def page_for(test: Test) -> Callable[[View], View]:
    """The view is handed whoever passed the test."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not isinstance(request.user, User):
                return redirect_to_login(request.get_full_path())
            if not test(request.user):
                raise PermissionDenied
            return view(request, request.user, **kwargs)

        return wrapper

    return decorate


def action_for(test: Test) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @action
        @wraps(view)
        def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not (isinstance(request.user, User) and test(request.user)):
                raise ForbiddenError(_("Your account may not do that."))
            return view(request, request.user, **kwargs)

        return wrapper

    return decorate


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, 50).get_page(request.GET.get("page"))
