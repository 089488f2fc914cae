from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.lookalikes import lookalike_key
from accounts.names import MAX_NAME_LENGTH, name_key, tidy, validate_name
from accounts.preferences import Preferences


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    MODERATOR = "moderator", _("Moderator")
    ADMIN = "admin", _("Admin")


class Users(models.QuerySet["User"]):
    def named(self, typed: str) -> "User | None":
        """Where accounts share a key, the one spelt as it was typed, or else the oldest."""
        found = sorted(self.filter(username_key=name_key(typed)), key=lambda user: user.namesake)
        exact = [user for user in found if user.username == tidy(typed)]
        caseless = [user for user in found if user.username.casefold() == tidy(typed).casefold()]
        return next(iter(exact + caseless + found), None)


UsersManager = UserManager.from_queryset(Users)
UsersManager.use_in_migrations = False


class User(AbstractBaseUser, PermissionsMixin, Preferences):
    """Someone who plays: an account, or a guest who has only a nickname and a session."""

    username = models.CharField(
        _("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name]
    )
    # Folding can lengthen a name many times over: one Arabic ligature is 18 letters.
    username_key = models.TextField(editable=False)
    # Above 0 for an account whose name came to share its key with an older one's.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)
    # Empty for a guest or a deleted account, whose names are nobody's to keep.
    lookalike_key = models.TextField(db_index=True, blank=True, editable=False)
    email = models.EmailField(_("email"), blank=True, db_index=True)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    nickname = models.CharField(
        _("nickname"), max_length=MAX_NAME_LENGTH, blank=True, validators=[validate_name]
    )
    # A guest's new account, which takes over their history once it can sign in.
    heir = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="former_guests"
    )
    is_staff = models.BooleanField(_("may open the admin site"), default=False)
    is_moderator = models.BooleanField(_("moderator"), default=False)
    # Their Notices page has something that they have not seen.
    has_news = models.BooleanField(default=False, editable=False)
    # Counts them, so that an open page tells of each once.
    news_number = models.PositiveIntegerField(default=0, editable=False)
    hides_from_search = models.BooleanField(default=False, editable=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)

    objects: ClassVar = UsersManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["username_key", "namesake"], name="one_account_a_name")
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="closed_accounts")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.username_key != name_key(self.username):
            self.username_key, self.namesake = name_key(self.username), 0
        has_own_name = not (self.is_guest or self.username.startswith("deleted:"))
        self.lookalike_key = lookalike_key(self.username) if has_own_name else ""
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [
                *kwargs["update_fields"],
                "username_key",
                "namesake",
                "lookalike_key",
            ]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        is_new_name = self.username_key != name_key(self.username)
        if is_new_name and User.objects.named(self.username):
            raise ValidationError({"username": _("That name is taken.")})

    @property
    def name(self) -> str:
        return self.nickname if self.is_guest else self.username

    @property
    def role(self) -> Role:
        if self.is_superuser:
            return Role.ADMIN
        return Role.MODERATOR if self.is_moderator else Role.PLAYER

    @property
    def moderates(self) -> bool:
        return self.role is not Role.PLAYER
