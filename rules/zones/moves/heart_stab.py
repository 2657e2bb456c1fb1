"""The stab to the heart of a helpless or held foe (Z18)."""

from rules.api import PUBLIC, Refusal, Saying, Text
from rules.zones.mechanics import harm, holds, reach
from rules.zones.mechanics.standing import is_held, is_helpless, viewer_for
from rules.zones.mechanics.weapons import THROWN, Weapon
from rules.zones.moves.attacks import MISSES, Assault
from rules.zones.moves.base import Attempt
from rules.zones.moves.blow import Blow
from rules.zones.sheet import weapons_of
from rules.zones.state import Fight, Figure, Order

STABS = Saying("zones.stabs", "{figure} stabs {foe} to the heart.", "Z18")
STABS_FOR = Saying(
    "zones.stabs_for", "{figure} stabs {foe} to the heart: {damage} stamina lost.", "Z18"
)
_NOT_PIERCING = Text("A stab to the heart needs a piercing weapon in hand.")
_NOT_HELPLESS = Text("The foe must be helpless or held.")


class HeartStab(Assault):
    key = "heart_stab"
    rule = "Z18"
    label = Text("Stab to the heart")
    deed = Text("Stab {aim} to the heart")
    rare = False

    def weapon(self, fight: Fight, figure: Figure, order: Order) -> Weapon:
        return _blades(figure)[0]

    def objection(
        self, fight: Fight, figure: Figure, order: Order, *, exposed: bool = False
    ) -> Refusal | None:
        foe = fight.figures[order.aim]
        if not _blades(figure):
            return self.refusal(_NOT_PIERCING)
        helpless = is_helpless(fight, foe, viewer_for(figure)) and foe.health.fate != "dead"
        if not helpless and not is_held(fight, foe):
            return self.refusal(_NOT_HELPLESS)
        if reach.recipient(fight, foe) is not foe:
            return Refusal(Text("A protector is in the way."), "Z13")
        out_of_reach = reach.melee_objection(fight, figure, foe)
        objection = out_of_reach or reach.fear_objection(fight, figure, foe)
        if objection:
            return objection
        # Unlike other attacks, this one may hit a foe who is unconscious or has surrendered (Z18).
        lying_there = fight.state.stances[foe.id].presence != "gone"
        if helpless and lying_there and reach.absence_objection(fight, foe):
            return None
        return super().objection(fight, figure, order)

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        if is_helpless(fight, fight.figures[order.aim], viewer_for(figure)):
            return ()
        return ("roll",)

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        if is_helpless(fight, fight.figures[order.aim], viewer_for(figure)):
            return Text("needs no check")
        return self.blow(fight, order).odds(needs_success=True)

    def perform(self, attempt: Attempt) -> None:
        blow = self.blow(attempt.fight, attempt.order)
        working = None
        # Automatic against the helpless; against the held it needs a full success (Z18).
        if is_helpless(attempt.fight, blow.foe, viewer_for(blow.figure)):
            blow.record(hit=True)
        else:
            result = blow.roll(attempt)
            working = blow.working(result, needs_success=True)
            if result.grade != "success":
                blow.log(attempt, MISSES, working)
                return
        _log_stab(attempt, blow, working)
        attempt.draft.count_hit(blow.figure, blow.foe)
        harm.lose_stamina(attempt.draft, blow.foe, blow.foe.health.stamina)
        harm.injure(attempt.draft, blow.foe, attempt.fight.options.heart_dice)
        holds.shake(attempt.draft, blow.foe)


def _log_stab(attempt: Attempt, blow: Blow, working: Text | None) -> None:
    """It takes all the foe's stamina, so the amount is as secret as that."""
    figure, foe = blow.figure, blow.foe
    line = STABS_FOR(figure=figure, foe=foe, damage=foe.health.stamina)
    instead = None if attempt.fight.knows(PUBLIC, foe) else STABS(figure=figure, foe=foe)
    attempt.draft.log(line, working, uses=[figure, foe], instead=instead)


def _blades(figure: Figure) -> list[Weapon]:
    """Return the figure's piercing weapons that serve in melee."""
    weapons = weapons_of(figure.sheet)
    return [weapon for weapon in weapons if weapon.piercing and weapon.range <= THROWN]
