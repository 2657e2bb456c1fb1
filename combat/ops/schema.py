"""How a database's migrations stand to this version's."""

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from combat.errors import CommandFailed

APP = "combat"


class Schema:
    """A database as it is now. Refuses one that a newer version has migrated."""

    def __init__(self, database: BaseDatabaseWrapper, called: str = "The database") -> None:
        self.database = database
        loader = self._loader = MigrationExecutor(database).loader
        self.applied = sorted(key for key in loader.applied_migrations if key[0] == APP)
        known = {key for key in loader.disk_migrations if key[0] == APP}
        if not known.issuperset(self.applied):
            raise CommandFailed(
                f"{called} was written by a newer version of Kampftisch. Nothing was changed.",
                hint="Update Kampftisch. To go back, restore a backup from before that version.",
            )
        self.behind = len(self.applied) < len(known)

    def models(self) -> list[type[Model]]:
        """The models as they were at this database's last migration."""
        return list(self._loader.project_state(self.applied[-1]).apps.get_models())

    def holds_tables(self) -> bool:
        return bool(self.applied) and any(
            model._base_manager.using(self.database.alias).exists() for model in self.models()
        )


def migrate(database: BaseDatabaseWrapper, target: tuple[str, str] | None = None) -> None:
    executor = MigrationExecutor(database)
    executor.migrate([target] if target else executor.loader.graph.leaf_nodes())


def require_current_schema() -> None:
    """For commands that use the models. Only `serve` migrates, after a backup."""
    if Schema(connections[DEFAULT_DB_ALIAS]).behind:
        raise CommandFailed("The database is of an older version.", "Run `kampftisch serve` first.")
