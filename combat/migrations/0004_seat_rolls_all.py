from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_messages")]

    operations = [migrations.AddField("seat", "rolls_all", models.BooleanField(default=False))]
