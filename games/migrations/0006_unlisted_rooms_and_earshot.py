from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_languages'),
    ]

    operations = [
        migrations.AddField(
            model_name='member',
            name='unheard',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='room',
            name='is_unlisted',
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name='room',
            name='widened_at',
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
