from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0010_receipts_and_deletions")]

    operations = [migrations.AddField("encounter", "reference", models.BinaryField(default=b""))]
