"""What abilities need to know: there are no places, and a check adds a bonus from a stat block."""

from math import floor

from rules.api import Check, Reach, dice, effects, folded
from rules.initiative import health
from rules.initiative.fifth import d20, words
from rules.initiative.fifth.figures import block_of
from rules.initiative.stat_block import rollables
from rules.initiative.state import Fight, Figure


class Anywhere(Reach):
    check_names = tuple(words.STATS.values())

    def health(self, fight: Fight, figure: Figure) -> tuple[int, int]:
        return figure.health.hit_points, figure.sheet.maximum

    def fights_on(self, fight: Fight, figure: Figure) -> bool:
        return not health.has_fallen(figure)

    def check(self, fight: Fight, figure: Figure, *, resisting: bool) -> tuple[Check, int]:
        formula = dice.parse(fight.options.check_dice)
        above_average = floor(formula.midpoint) + 1
        return Check(formula, effects=effects.on(figure, "checks")), above_average

    def named_check(self, fight: Fight, figure: Figure, name: str, usual: Check) -> Check | None:
        stat = words.stat_called(name)
        if stat and fight.options.is_fifth:
            return d20.saving_throw(figure, stat)[1]
        bonus = block_of(figure).saves.get(stat) if stat else None
        if bonus is None and name:
            for rollable in rollables(figure.sheet.stat_block):
                is_bonus = rollable.use == "check" and not rollable.formula.pools
                if is_bonus and folded(rollable.label) == folded(name):
                    bonus = rollable.formula.constant
                    break
        # With a base, a typed total is the whole result, as for initiative.
        return None if bonus is None else usual._replace(base=bonus)
