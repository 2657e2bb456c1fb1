import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0002_one_truth_for_heroes"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="talk_version",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="FavouriteRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=16)),
                ("formula", models.CharField(max_length=100)),
                ("text", models.CharField(blank=True, max_length=60)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="favourite_rolls",
                        to="combat.seat",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=16)),
                ("seat", models.CharField(max_length=12)),
                ("name", models.CharField(max_length=60)),
                ("to", models.CharField(blank=True, max_length=12)),
                ("to_name", models.CharField(blank=True, max_length=60)),
                ("text", models.TextField(blank=True)),
                ("roll", models.JSONField(null=True)),
                ("digest", models.CharField(blank=True, max_length=32)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="combat.table",
                    ),
                ),
            ],
        ),
    ]
