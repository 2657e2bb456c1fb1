"""Makes an encounter from another table one of this table's.

Seats' ids and figures' origins mean something only where they were given. A figure stays with a
player only if somebody of that name sits here; the GM plays the others. It stays a member of the
party only if this party holds that very figure. It keeps only the pictures that the file brings.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from combat.errors import TooLarge
from combat.files import snapshots
from combat.files.archives import archive
from combat.files.archives.validation import MAX_UNPACKED_BYTES
from rules.basics.figures import GM, AnyFigure, Blueprint
from rules.basics.text import Text
from rules.basics.typed import folded
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.storage import formats
from rules.engine.tools import pictures


class Reseating:
    """`seats` are ids by name, `party` names by origin. The random `salt` makes all new ids.

    `picture_ids` has this table's id for each picture in the file.
    """

    def __init__(
        self,
        encounter: archive.ArchivedEncounter,
        seats: Mapping[str, str],
        party: Mapping[str, str],
        salt: str,
        picture_ids: Mapping[str, str],
    ) -> None:
        self._encounter = encounter
        self._picture_ids = picture_ids
        self._salt = salt
        self._free_seats = {folded(name): seat for name, seat in seats.items() if seat != GM}
        self._seats = {GM: GM}
        self._unpacked = 0
        head = encounter.fight_at(encounter.head)
        waiting = [reserve.blueprint for reserve in head.reserves if reserve.blueprint.origin]
        everyone: list[AnyFigure | Blueprint] = [*head.figures.values(), *waiting]
        heroes = [figure for figure in everyone if figure.player]
        self._origins = {
            one.origin: one.origin for one in heroes if party.get(one.origin) == one.name
        }
        self._with_party = encounter.with_party and len(self._origins) == len(heroes)
        # With another origin than its id, a foe who is made a hero would pass for a deleted member.
        for figure in head.figures.values():
            if not figure.player and figure.origin == figure.id and figure.id not in party:
                self._origins[figure.id] = figure.id
        # Who still sat at the other table comes before a namesake who had left it.
        self._place(sorted(head.seats, key=lambda seat: seat.gone))

    def apply(self) -> archive.ArchivedEncounter:
        before = self._encounter
        steps = []
        for step in before.steps:
            fight = self._moved(before.inflated(step))
            snapshot = archive.compact(snapshots.pack(fight, before.reference))
            seat = self._seats.get(step.seat, GM)
            steps.append(msgspec.structs.replace(step, seat=seat, snapshot=snapshot))
        uses = [
            msgspec.structs.replace(use, picture=self._picture_ids[use.picture])
            for use in before.picture_uses
            if use.picture in self._picture_ids
        ]
        opening = None
        if before.opening:
            opening = snapshots.pack(self._moved(snapshots.inflate(before.opening)))
        return msgspec.structs.replace(
            before,
            with_party=self._with_party,
            undone_by=GM,
            opening=opening,
            steps=steps,
            picture_uses=uses,
        )

    def _place(self, seats: Sequence[FightSeat]) -> None:
        for seat in seats:
            if seat.id not in self._seats:
                nobody = f"away{len(self._seats)}"
                self._seats[seat.id] = self._free_seats.pop(folded(seat.name), nobody)

    def _moved(self, plain: bytes) -> AnyFight:
        rules = self._encounter.rules
        self._unpacked += len(plain)
        if self._unpacked > MAX_UNPACKED_BYTES:
            reason = Text(
                "Unpacked, this encounter has more than {limit} MB. Import its whole table.",
                limit=MAX_UNPACKED_BYTES // 2**20,
            )
            raise TooLarge(reason)
        fight: AnyFight = formats.load(rules, plain)
        self._place(fight.seats)
        fight.salt = self._salt
        fight.seats = [msgspec.structs.replace(one, id=self._seats[one.id]) for one in fight.seats]
        state = self._reseated(msgspec.to_builtins(fight.state))
        fight.state = msgspec.convert(state, rules.state_type)
        for figure in fight.figures.values():
            figure.seat = figure.seat and self._seats.get(figure.seat)
            figure.origin = self._origin(figure.origin)
        fight.automatic_seats = [self._seats.get(seat, "") for seat in fight.automatic_seats]
        for reserve in fight.reserves:
            waiting = reserve.blueprint
            seat = waiting.seat and self._seats.get(waiting.seat)
            origin = waiting.origin and self._origin(waiting.origin)
            reserve.blueprint = msgspec.structs.replace(waiting, seat=seat, origin=origin)
        pictures.rename(fight, self._picture_ids)
        return fight

    def _origin(self, old: str) -> str:
        return self._origins.setdefault(old, f"{self._salt}{len(self._origins):x}")

    def _reseated(self, part: Any) -> Any:
        """Only a rule set knows where its state holds seats, so every id is replaced."""
        match part:
            case str():
                return self._seats.get(part, part)
            case list() | tuple():
                return [self._reseated(one) for one in part]
            case dict():
                return {
                    self._reseated(key): value if key == "name" else self._reseated(value)
                    for key, value in part.items()
                }
        return part
