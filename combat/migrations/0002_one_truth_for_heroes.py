from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from combat.files import snapshots
from rules.basics.text import Refusal
from rules.engine.storage import formats
from rules.engine.tools.party import Party, changed_heroes
from rules.registry import ruleset


def keep_fights_on_the_table(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A fight whose heroes differ from the party's keeps them, until its GM says otherwise."""
    # A backup is migrated through a connection of its own.
    tables = apps.get_model("combat", "Table").objects.using(schema_editor.connection.alias)
    for table in tables.filter(current__isnull=False).select_related("current"):
        encounter = table.current
        entries = table.entries.filter(party=True, ruleset=encounter.ruleset)
        try:
            rules = ruleset(encounter.ruleset)
            fight = snapshots.unpack(rules, encounter.steps.get(number=encounter.head).snapshot)
            members = {row.ident: formats.load_figure(rules, row.blueprint) for row in entries}
        except Refusal:
            # It could not be opened before either, and must not keep the server from starting.
            continue
        if changed_heroes(rules, fight, Party(members)):
            table.heroes_as_they_were = True
            table.save(update_fields=["heroes_as_they_were"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AddField("encounter", "is_example", models.BooleanField(default=False)),
        migrations.AddField("entry", "provisional", models.BooleanField(default=False)),
        migrations.AddField("table", "former_members", models.JSONField(default=list)),
        migrations.AddField("table", "heroes_as_they_were", models.BooleanField(default=False)),
        migrations.RunPython(keep_fights_on_the_table, migrations.RunPython.noop),
    ]
