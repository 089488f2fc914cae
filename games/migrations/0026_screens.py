import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0025_stored_default_names'),
    ]

    operations = [
        migrations.AddField(
            model_name='room',
            name='has_screens',
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.CreateModel(
            name='DisplayLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=8, unique=True)),
                ('language', models.CharField(max_length=10)),
                ('maker', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.member')),
                ('room', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.room')),
            ],
        ),
        migrations.CreateModel(
            name='Screen',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('page', models.CharField(max_length=20)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('link', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='screens', to='games.displaylink')),
            ],
        ),
    ]
