from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0013_evenings")]

    operations = [
        migrations.AddField("table", "recap", models.JSONField(default=dict)),
        migrations.AddField("webhook", "recaps", models.JSONField(default=list)),
    ]
