"""Taking the cover that a zone offers (Z14)."""

from rules.api import Refusal, Saying, Text
from rules.zones.mechanics import ground
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order

TAKES_COVER = Saying("zones.takes_cover", "{figure} takes cover.", "Z14")
_NO_COVER = Text("This zone offers no cover.")


class TakeCover(Action):
    key = "cover"
    rule = "Z14"
    label = Text("Take cover")
    rare = False
    listed_when_closed = True

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        stance = fight.state.stances[figure.id]
        offered = ground.zone_of(fight.state, stance.zone).cover
        if offered == "none":
            return self.refusal(_NO_COVER)
        if stance.cover in (offered, "full"):
            return self.refusal(Text("The figure is in cover already."))
        return None

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        zone = ground.zone_of(fight.state, fight.state.stances[figure.id].zone)
        return ground.COVERS[zone.cover]

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.cover = ground.zone_of(attempt.state, attempt.stance.zone).cover
        attempt.log(TAKES_COVER(figure=attempt.figure))
