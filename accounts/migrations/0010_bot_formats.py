from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_keys_for_any_keyboard")]

    operations = [
        migrations.AddField("botaccount", "format", models.PositiveSmallIntegerField(default=1)),
    ]
