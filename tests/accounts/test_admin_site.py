"""No page of the admin site, whichever package made it, is a way into somebody's account."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.test import RequestFactory

from accounts.models import StaffAction, User
from tests.support.accounts import confirmed, with_two_factor
from tests.support.pages import fields_of
from tests.support.tables import signed_in

pytestmark = pytest.mark.django_db
EDITABLE = {
    "accounts.User": {"is_active", "is_moderator", "is_staff", "is_superuser"},
    "tournaments.Club": {"name", "about"},
    "tournaments.Event": {"name", "about"},
    "tournaments.Season": {"name"},
}


@pytest.fixture
def root():
    return User.objects.create_superuser("Root")


def test_every_registered_model_is_read_only_but_for_these_fields(root):
    request = RequestFactory().get("/admin/")
    request.user, editable = root, {}
    for model, page in admin.site._registry.items():
        assert not page.has_add_permission(request)
        assert not page.has_delete_permission(request)
        assert not any([page.inlines, page.list_editable, page.get_actions(request)])
        if page.has_change_permission(request):
            editable[model._meta.label] = set(page.get_form(request, change=True).base_fields)
    assert editable == EDITABLE


def test_no_other_packages_model_has_a_page(root):
    with_two_factor(confirmed("Asha"))
    client = signed_in(root)
    theirs = [m._meta for m in apps.get_models() if m.__module__.startswith(("allauth", "django"))]
    assert {"emailaddress", "authenticator", "socialaccount"} <= {m.model_name for m in theirs}
    for meta in theirs:
        for page in ("", "add/", "1/change/", "1/delete/"):
            assert (
                client.post(f"/admin/{meta.app_label}/{meta.model_name}/{page}").status_code == 404
            )


def test_a_change_to_an_account_cannot_touch_its_address_and_is_logged(root):
    user = confirmed("Asha")
    posted = {"email": "root@example.org", "password": "x", "is_active": "on", "is_moderator": "on"}
    signed_in(root).post(f"/admin/accounts/user/{user.pk}/change/", posted)
    after = User.objects.get(pk=user.pk)
    assert (after.email, after.password, after.is_moderator) == (user.email, user.password, True)
    assert StaffAction.objects.get().target == user


def test_an_admins_own_password_is_changed_where_it_is_limited_and_told(root):
    assert signed_in(root).get("/admin/password_change/").url == "/accounts/password/change/"


def test_a_page_left_open_does_not_give_back_a_role_that_was_taken_away(root):
    user, client = confirmed("Asha"), signed_in(root)
    User.objects.filter(pk=user.pk).update(is_superuser=True)
    url = f"/admin/accounts/user/{user.pk}/change/"
    left_open = fields_of(client.get(url).text, "is_active")
    User.objects.filter(pk=user.pk).update(is_superuser=False)
    client.post(url, left_open | {"is_moderator": "on"})
    assert User.objects.get(pk=user.pk).role == "moderator"
