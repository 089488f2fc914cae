from typing import Any

from django.db import migrations

from accounts.lookalikes import lookalike_key

_GUARD = {
    "sqlite": [
        "CREATE TRIGGER staff_log_guard BEFORE UPDATE ON accounts_staffaction "
        "BEGIN SELECT RAISE(ABORT, 'the staff log is append-only'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION staff_log_guard() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE 'the staff log is append-only'; END $$",
        "CREATE TRIGGER staff_log_guard BEFORE UPDATE OR DELETE ON accounts_staffaction "
        "FOR EACH ROW EXECUTE FUNCTION staff_log_guard()",
    ],
}
_UNGUARD = {
    "sqlite": "DROP TRIGGER staff_log_guard",
    "postgresql": "DROP FUNCTION staff_log_guard CASCADE",
}


def guard_the_log(apps: Any, editor: Any) -> None:
    for statement in _GUARD[editor.connection.vendor]:
        editor.execute(statement)


def unguard_the_log(apps: Any, editor: Any) -> None:
    editor.execute(_UNGUARD[editor.connection.vendor])


def fill_lookalike_keys(apps: Any, editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    named = list(users.filter(is_guest=False).exclude(username__startswith="deleted:"))
    for user in named:
        user.lookalike_key = lookalike_key(user.username)
    users.bulk_update(named, ["lookalike_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_moderation")]
    operations = [
        migrations.RunPython(guard_the_log, unguard_the_log),
        migrations.RunPython(fill_lookalike_keys, migrations.RunPython.noop),
    ]
