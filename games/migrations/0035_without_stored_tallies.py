from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0034_looking_away")]

    operations = [
        migrations.RemoveField(model_name="member", name="games_played"),
        migrations.RemoveField(model_name="member", name="losses"),
    ]
