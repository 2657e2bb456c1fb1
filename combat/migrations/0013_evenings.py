from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0012_seat_app_rolls")]

    operations = [
        migrations.AddField("table", "game", models.CharField(blank=True, max_length=20)),
        migrations.AddField("table", "abilities", models.JSONField(default=dict)),
        migrations.AddField("table", "library_version", models.PositiveBigIntegerField(default=0)),
        migrations.AddField("encounter", "position", models.PositiveIntegerField(null=True)),
        migrations.AddField("encounter", "rest_before", models.TextField(blank=True)),
        migrations.AlterField(
            "deletion",
            "kind",
            models.CharField(
                choices=[
                    ("encounter", "Encounter"),
                    ("hero", "Hero"),
                    ("figure", "Figure"),
                    ("overwritten", "Overwritten"),
                    ("edit", "Edit"),
                    ("ability", "Ability"),
                    ("kept_ability", "Kept Ability"),
                    ("rest", "Rest"),
                    ("portrait", "Portrait"),
                    ("map", "Map"),
                    ("handout", "Handout"),
                    ("table", "Table"),
                ],
                max_length=12,
            ),
        ),
        # A forecast is worked out again whenever someone looks.
        migrations.DeleteModel("Forecast"),
    ]
