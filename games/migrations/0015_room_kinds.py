import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_first_discard")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="kind_name",
            field=models.CharField(
                default="casual", editable=False, max_length=20, verbose_name="kind"
            ),
        ),
        migrations.AddField(
            model_name="chatmessage",
            name="kept_from",
            field=models.DateTimeField(
                db_index=True, default=django.utils.timezone.now, editable=False
            ),
        ),
    ]
