"""The same small fight in every rule set: Ada and Bo, played by Anna and Ben, against orcs."""

import pytest

from rules.registry import RULESETS
from rules.testing.table import ANNA, BEN, Table
from tests.rules.toy import TOY

HEALTH = {"melee": "condition", "zones": "stamina", "initiative": "hit_points", "toy": "coats"}
FULL = {"melee": 9000, "zones": 90, "initiative": 90, "toy": 9}

each_game = pytest.mark.parametrize("key", ["melee", "zones"])
each_ruleset = pytest.mark.parametrize("key", ["melee", "zones", "toy"])
each_of_ours = pytest.mark.parametrize("key", ["melee", "zones", "initiative"])


class Skirmish(Table):
    def __init__(self, key, orcs=3, **options):
        super().__init__(RULESETS.get(key, TOY), **options)
        self.full = FULL[key]
        sheet = {HEALTH[key]: self.full}
        self.named_check = {}
        """For the form of a check, where that has to name its bonus."""
        if key == "initiative":
            sheet["stat_block"], self.named_check = "Will +1", {"check_name": "Will"}
        self.add("Ada", "Heroes", seat=ANNA, sheet=sheet)
        self.add("Bo", "Heroes", seat=BEN, sheet=sheet)
        if orcs:
            self.add("Orc", "Foes", count=orcs, sheet=sheet)

    def begin(self):
        self.answer("begin")
        return self

    def ids(self, *labels):
        return [self.id(label) for label in labels]

    def health(self, label):
        return self.rules.health_meter(self.fight, self.figure(label)).value

    def names(self, seat="gm"):
        return [figure["name"] for figure in self.view(seat)["figures"]]

    def conditions(self, label):
        return [condition.text for condition in self.figure(label).conditions]

    def turn_of(self, label):
        """Play on until the figure is asked what it does, and return that prompt."""

        def asked():
            prompts = [one for one in self.prompts(figure=label) if one.required]
            turns = [one for one in prompts if one.kind != "parry"]
            return [one for one in turns if "action" in [field.name for field in one.form]]

        self.play_defaults(until=asked)
        return asked()[0]

    def until_clock(self, clock):
        self.play_defaults(until=lambda: self.fight.clock >= clock)

    def told(self, words, seat="gm"):
        return [line for line in self.log(seat) if words in line]
