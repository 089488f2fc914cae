from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from accounts.sealing import seal


def seal_two_factor(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        # Or the plain secrets would stay in the file's free pages.
        schema_editor.execute("PRAGMA secure_delete = ON")
    for authenticator in apps.get_model("mfa.Authenticator").objects.all():
        for name in authenticator.data.keys() & {"secret", "seed"}:
            authenticator.data[name] = seal(authenticator.data[name])
        authenticator.save(update_fields=["data"])


def shorten_staff_sessions(apps: Any, schema_editor: Any) -> None:
    """They stay signed in, and have 14 days from now in which to come back."""
    staff = apps.get_model("accounts.User").objects.filter(
        Q(is_staff=True) | Q(is_superuser=True) | Q(is_moderator=True)
    )
    ids, end = {str(user.pk) for user in staff}, timezone.now() + timedelta(days=14)
    longer = apps.get_model("sessions.Session").objects.filter(expire_date__gt=end)
    theirs = [
        key
        for key, data in longer.values_list("pk", "session_data")
        if SessionStore().decode(data).get("_auth_user_id") in ids
    ]
    longer.filter(pk__in=theirs).update(expire_date=end)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_mail_and_counts"),
        ("mfa", "0003_authenticator_type_uniq"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(seal_two_factor),
        migrations.RunPython(shorten_staff_sessions),
    ]
