import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0006_returning_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="table_version",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="discord_id",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="table",
            name="discord",
            field=models.CharField(
                blank=True,
                choices=[
                    ("untried", "Untried"),
                    ("working", "Working"),
                    ("limited", "Limited"),
                    ("failing", "Failing"),
                    ("refused", "Refused"),
                    ("barred", "Barred"),
                    ("gone", "Gone"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.TextField()),
                ("language", models.CharField(max_length=10)),
                ("wants_hello", models.BooleanField(default=True)),
                ("progress", models.JSONField()),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.table",
                    ),
                ),
            ],
        ),
    ]
