import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0009_invitation_and_whisper_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deletion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=16)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("encounter", "Encounter"),
                            ("hero", "Hero"),
                            ("figure", "Figure"),
                            ("overwritten", "Overwritten"),
                            ("edit", "Edit"),
                            ("ability", "Ability"),
                            ("portrait", "Portrait"),
                            ("map", "Map"),
                            ("handout", "Handout"),
                            ("table", "Table"),
                        ],
                        max_length=12,
                    ),
                ),
                ("name", models.TextField()),
                ("ruleset", models.CharField(blank=True, max_length=20)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("picture", models.CharField(blank=True, max_length=24)),
                ("details", models.JSONField(default=dict)),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "holder",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_by",
                        to="combat.table",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("version", models.PositiveBigIntegerField()),
                ("redirect", models.TextField(blank=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "digest"), name="one_receipt_a_request"
                    )
                ],
            },
        ),
    ]
