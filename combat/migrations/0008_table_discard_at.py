from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0007_discord")]

    operations = [migrations.AddField("table", "discard_at", models.DateTimeField(null=True))]
