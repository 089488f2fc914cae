import logging
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _

from accounts import signing_in
from accounts.addresses import ownership
from accounts.mail import links, outbox
from accounts.models import Sanction, SanctionKind, Switches, User
from accounts.names import name_key, tidy
from accounts.posing import check_name
from accounts.stopping import needs_the_operator
from accounts.suspension import digest_of

logger = logging.getLogger(__name__)

_LONGEST_ADDRESS = 254


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Where allauth asks the site about names, addresses, passwords and mail."""

    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": gettext_lazy("An account with that name already exists."),
        "email_taken": gettext_lazy("That address is already registered. Sign in instead."),
        "enter_current_password": gettext_lazy("That is not your password."),
        "too_many_login_attempts": gettext_lazy(
            "Too many failed attempts. Wait 5 minutes, and try again."
        ),
        **dict.fromkeys(
            ["username_password_mismatch", "email_password_mismatch"],
            gettext_lazy("The name, email or password is not correct."),
        ),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """In any letter case of any script, which allauth leaves to the database."""
        username = tidy(username)
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.named(username):
            raise self.validation_error("username_taken")
        # The first admin may well be called Admin.
        match = getattr(self.request, "resolver_match", None)
        check_name(username, for_staff=match is not None and match.url_name == "first_admin")
        return username

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(_LONGEST_ADDRESS)(email)
        suspensions = Sanction.objects.in_force(SanctionKind.SUSPENSION)
        if suspensions.filter(email_digest=digest_of(email), user__is_active=False).exists():
            raise ValidationError(_("That address cannot be used here."))
        return email

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return Switches.current().registration_open

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        typed = credentials["username"]
        account = signing_in.account_for(request, typed)
        name = account.username if account else ""
        return super().authenticate(
            request, username=name, password=credentials["password"], typed=typed
        )

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for an account. allauth keeps one for each Host header, name and address."""
        typed = credentials.get("typed") or credentials["email"]
        account = signing_in.account_for(request, typed)
        return f"account:{account.pk}" if account else f"nobody:{name_key(typed)}"

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        methods: list[dict[str, str]] = super().get_reauthentication_methods(user)
        if ownership.is_never_written_to():
            return [each for each in methods if each["id"] != "reauthenticate_by_code"]
        return methods

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        if not self.get_reauthentication_methods(self.request.user):
            raise needs_the_operator(
                _(
                    "That needs a password or a confirmed address, and your account has neither. "
                    "Ask whoever runs this site to give you a password."
                ),
                status=403,
            )
        return True

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_login_stages(self) -> list[str]:
        return ["allauth.mfa.stages.AuthenticateStage", "accounts.addresses.stage.AddressStage"]

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured as error:
            seen = len(request.headers["X-Forwarded-For"].split(","))
            logger.error("GETAWAY_PROXIES is too high: a request came through only %d.", seen)
            wording = _(
                "This site is set up for more proxies than stand in front of it. Whoever runs it "
                "must lower GETAWAY_PROXIES: your request came through %(count)d."
            )
            raise needs_the_operator(wording % {"count": seen}) from error

    def format_email_subject(self, subject: str) -> str:
        return f"{Switches.current().site_name}: {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        origin = links.own_origin(self.request)
        site = SimpleNamespace(name=Switches.current().site_name, domain=urlsplit(origin).netloc)
        urls = {k: origin + urlsplit(url).path for k, url in context.items() if k.endswith("_url")}
        context = {"email": email, **context, **urls, "current_site": site, "origin": origin}
        message = self.render_mail(template_prefix, email, context)
        if context.get("is_notification"):
            outbox.post(message)
        else:
            outbox.post_and_follow(self.request, message)

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        """`email` is given only for the address that a change has just replaced."""
        if email or ownership.may_be_written_to(user, user.email):
            context = {"is_notification": True, **(context or {})}
            with override(user.language or get_language()):
                super().send_notification_mail(template_prefix, user, context, email or user.email)
