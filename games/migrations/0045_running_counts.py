from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0044_presence_index")]

    operations = [
        migrations.AddField("game", "counts", models.JSONField(editable=False, null=True)),
    ]
