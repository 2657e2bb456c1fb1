"""An import's rows, in batches: a worker process makes them, and the server stages them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from combat.files.archives.archive import ArchivedUse
from combat.files.pictures.renditions import Renditions
from combat.models import Encounter, Entry, Picture, PictureUse, Step
from combat.selectors import history
from combat.services import encounters, picture_store, staging, steps


class Entries(NamedTuple):
    rows: list[Entry]


class Steps(NamedTuple):
    """They belong to the `Encounter` that came last."""

    rows: list[Step]


class PictureUses(NamedTuple):
    """It follows an encounter's last steps."""

    uses: Sequence[ArchivedUse]


class NewPicture(NamedTuple):
    row: Picture
    renditions: Renditions


Batch = Entries | Encounter | Steps | PictureUses | NewPicture


def entry_batches(rows: Iterable[Entry]) -> Iterator[Batch]:
    for batch in staging.batches(rows, size=lambda row: len(msgspec.json.encode(row.blueprint))):
        yield Entries(batch)


def encounter_batches(
    row: Encounter, step_rows: Iterable[Step], uses: Sequence[ArchivedUse] = ()
) -> Iterator[Batch]:
    yield row
    yield from map(Steps, staging.batches(step_rows, size=steps.size_of))
    yield PictureUses(uses)


class StagedImport:
    """What has been stored in a staging table so far. `size` is what it adds to a table's."""

    def __init__(self, staging_id: int) -> None:
        self.staging_id = staging_id
        self.encounters: list[Encounter] = []
        self.size = 0

    def add(self, batch: Batch) -> None:
        if isinstance(batch, PictureUses):
            self._add_uses(self.encounters[-1], batch.uses)
            return
        with staging.batch_write(self.staging_id):
            match batch:
                case Entries(entries):
                    for entry in entries:
                        entry.table_id = self.staging_id
                    Entry.objects.bulk_create(entries)
                case Encounter():
                    self.encounters.append(encounters.save_new(self.staging_id, batch))
                    self.size += len(batch.reference)
                case Steps(rows):
                    for step in rows:
                        step.encounter_id = self.encounters[-1].pk
                    Step.objects.bulk_create(rows)
                    self.size += sum(map(steps.size_of, rows))
                case NewPicture(row, renditions):
                    picture_store.add(self.staging_id, row, renditions)

    def move_to(self, table_id: int) -> None:
        """Within a write of that table: it gets the encounters and pictures."""
        staging.keep_alive(self.staging_id)
        encounters.require_places(table_id, len(self.encounters))
        Encounter.objects.filter(table=self.staging_id).update(table=table_id)
        Picture.objects.filter(table=self.staging_id).update(table=table_id)

    def _add_uses(self, row: Encounter, uses: Sequence[ArchivedUse]) -> None:
        named = row.steps.filter(number__in={row.head, *(use.step for use in uses)})
        by_number = {step.number: step for step in named.defer("events", "snapshot")}
        fight = history.fight_at(row, row.head)
        with staging.batch_write(self.staging_id):
            PictureUse.objects.bulk_create(
                PictureUse(
                    encounter=row, step=by_number[use.step], picture=use.picture, public=use.public
                )
                for use in uses
            )
            # The present step may have been edited.
            picture_store.note_uses(by_number[row.head], fight)
