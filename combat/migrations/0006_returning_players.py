from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0005_pictures"),
    ]

    operations = [
        migrations.CreateModel(
            name="RetiredCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(db_index=True, max_length=8)),
                ("table_deleted", models.BooleanField()),
            ],
        ),
        migrations.AddField(
            model_name="table",
            name="seat_requests",
            field=models.JSONField(default=list),
        ),
    ]
