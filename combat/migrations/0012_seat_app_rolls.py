from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0011_encounter_reference")]

    operations = [migrations.AddField("seat", "app_rolls", models.BooleanField(default=False))]
