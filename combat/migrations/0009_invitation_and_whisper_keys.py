from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_keys_of_whispers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So that stored whispers stay readable with the keys that read them today."""
    database = schema_editor.connection.alias
    seats = apps.get_model("combat", "Seat").objects.using(database)
    messages = apps.get_model("combat", "Message").objects.using(database)
    for message in messages.exclude(to=""):
        readers = seats.filter(table=message.table_id, ident__in=[message.seat, message.to])
        message.key_hashes = list(readers.values_list("key_hash", flat=True))
        message.save(update_fields=["key_hashes"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0008_table_discard_at")]

    operations = [
        migrations.AddField("table", "shows_invitation", models.BooleanField(default=False)),
        migrations.AddField("message", "key_hashes", models.JSONField(default=list)),
        migrations.RunPython(note_keys_of_whispers, migrations.RunPython.noop),
    ]
