import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=16)),
                ("ruleset", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=60)),
                ("with_party", models.BooleanField(default=True)),
                ("phase", models.CharField(default="setup", max_length=10)),
                ("head", models.PositiveIntegerField(default=0)),
                ("undone_by", models.CharField(blank=True, max_length=12)),
                ("opening", models.BinaryField(default=b"")),
                ("token_secret", models.CharField(max_length=32)),
                ("ledger", models.BinaryField(default=b"{}")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("running", models.BooleanField(default=True)),
                ("progress", models.BinaryField(default=b"")),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.encounter",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("join_code", models.CharField(max_length=8, unique=True)),
                ("name", models.CharField(max_length=60)),
                ("version", models.PositiveBigIntegerField(default=1)),
                ("locked", models.BooleanField(default=False)),
                ("house_rules", models.JSONField(default=dict)),
                ("seats_given", models.PositiveIntegerField(default=0)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "current",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="combat.encounter",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="encounter",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="encounters",
                to="combat.table",
            ),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("version", models.PositiveBigIntegerField()),
                ("seat", models.CharField(max_length=12)),
                ("token", models.CharField(blank=True, db_index=True, max_length=24)),
                ("digest", models.CharField(blank=True, max_length=32)),
                ("harmless", models.BooleanField()),
                ("public", models.BooleanField()),
                ("events", models.BinaryField()),
                ("snapshot", models.BinaryField()),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="combat.encounter",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("encounter", "number"), name="one_step_a_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=12)),
                ("name", models.CharField(max_length=60)),
                ("position", models.PositiveIntegerField()),
                ("key_hash", models.CharField(max_length=64, unique=True)),
                ("present_until", models.DateTimeField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="combat.table",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "ident"), name="one_seat_an_ident")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=16)),
                ("ruleset", models.CharField(max_length=20)),
                ("party", models.BooleanField(default=False)),
                ("blueprint", models.JSONField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="combat.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "ident"), name="one_entry_an_ident")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.UniqueConstraint(
                fields=("table", "ident"), name="one_encounter_an_ident"
            ),
        ),
    ]
