from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0023_bot_tables")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="has_default_name",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
