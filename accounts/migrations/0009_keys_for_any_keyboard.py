from collections import Counter
from typing import Any

from django.db import migrations

from accounts.names import name_key


def make_keys(apps: Any, schema_editor: Any) -> None:
    """Accounts that come to share a key are numbered, oldest first."""
    users, seen, changed = apps.get_model("accounts.User").objects, Counter[str](), []
    for user in users.filter(is_guest=False).order_by("pk").only("username", "username_key"):
        key = name_key(user.username)
        if key != user.username_key or seen[key]:
            user.username_key, user.namesake = key, seen[key]
            changed.append(user)
        seen[key] += 1
    # Each first lets go of its old key, which another may be about to take. No name has a colon.
    for user in changed:
        users.filter(pk=user.pk).update(username_key=f"moving:{user.pk}")
    users.bulk_update(changed, ["username_key", "namesake"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_namesakes")]
    operations = [migrations.RunPython(make_keys)]
