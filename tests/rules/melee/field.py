"""A melee in which every result is typed, so that a test reads like the story of a fight."""

import pytest

from rules.basics.text import Refusal
from rules.melee.mechanics.fighters import engagement_of
from rules.melee.ruleset import MELEE
from rules.testing.table import ANNA, BEN, Table

HERO = {"attack": 1500, "force_share": 400, "parry": 1500, "stamina": 800, "condition": 5000}
ORC = {"force_share": 200, "weapon_force": 350, "stamina": 400, "condition": 1000}
HIT, MISS = 1300, 100


class Field(Table):
    """Fighters go by name; a bare number is that orc. A hero's blow does 650, an orc's 400."""

    def __init__(self, orcs=5, heroes=("Trantor",), orc=None, hero=None, **options):
        super().__init__(MELEE, **{"auto_rolls": False} | options)
        for index, name in enumerate(heroes):
            self.add(name, "Heroes", seat=(ANNA, BEN)[index % 2], sheet=HERO | (hero or {}))
        if orcs:
            self.add("Orc", "Foes", count=orcs, sheet=ORC | (orc or {}))

    def figure(self, label):
        if isinstance(label, int):
            orcs = (one for one in self.fight.figures.values() if one.name == "Orc")
            return next(one for one in orcs if one.number == label)
        return super().figure(label)

    def ids(self, *labels):
        return [self.id(label) for label in labels]

    def names(self, ids):
        figures = (self.fight.figures[one] for one in ids)
        return [one.number if one.name == "Orc" else one.name for one in figures]

    def begin(self, first=None, **scene):
        self.answer("begin", initiative=f"side:{first}" if first else "many", **scene)
        if self.prompts("spread"):
            self.answer("spread")
        return self

    def type(self, kind, results):
        """Answer every open form of this kind that asks for some of these fighters' results."""
        totals = {self.id(label): {"total": total} for label, total in results.items()}
        for prompt in self.prompts(kind):
            names = {field.name for field in prompt.fields()}
            if names & totals.keys():
                self.send(prompt, {name: totals[name] for name in names & totals.keys()})

    def form(self, lone, against, *results):
        """Formation results of an engagement. The order of the groups is left as it is."""
        many = self.names(self.engagement(lone).many)
        self.type("formation", {lone: against, **dict(zip(many, results, strict=True))})
        if [one for one in self.prompts("parry_order", lone) if one.required]:
            order = [str(group.number) for group in self.engagement(lone).groups]
            self.answer("parry_order", lone, order=order)
        return self

    def one_group(self, *lones):
        for lone in lones:
            self.form(lone, 9000, *[500] * len(self.engagement(lone).many))
        return self

    def strike(self, attacker, target, total=HIT, parry=None):
        self.answer("attack", attacker, action=self.blow_at(target), attack={"total": total})
        if parry is not None:
            self.type("parry", {attacker: parry})

    def blow_at(self, target):
        return f"strike:{self.id(target)}"

    def targets(self, attacker="Trantor"):
        choices = self.field("attack", attacker, "action").offered()
        return self.names(choice.figure for choice in choices if choice.figure)

    def fell(self, *labels):
        for label in labels:
            self.answer("set_health", label, condition=0)

    def engagement(self, label):
        return engagement_of(self.fight.state, self.id(label))

    def opponents(self, label):
        return self.names(self.engagement(label).opponents_of(self.id(label)))

    def groups(self, lone="Trantor"):
        return [self.names(group.members) for group in self.engagement(lone).ordered_groups]

    def places(self, lone="Trantor"):
        return sorted(self.names(self.engagement(lone).places))

    def series(self, label):
        return self.engagement(label).series.get(self.id(label))

    def condition(self, label):
        return self.figure(label).health.condition

    def needed(self, lone="Trantor"):
        blows = self.engagement(lone).blows
        return {self.names([one.attacker])[0]: one.needed.total for one in blows if one.needed}

    def field(self, kind, label, name):
        return next(one for one in self.prompt(kind, label).fields() if one.name == name)

    def offered(self, kind, label, name):
        return [choice.value for choice in self.field(kind, label, name).offered()]

    def asked(self, kind):
        """The fighters that the open forms of this kind ask results of."""
        fields = (field for prompt in self.prompts(kind) for field in prompt.fields())
        return self.names(field.name for field in fields if field.type == "roll")

    def waiting(self):
        return [prompt.kind for prompt in self.required()]

    def positions(self):
        return [(one.kind, self.names(one.members)) for one in self.fight.state.positions]

    def refusal(self, kind, label=None, /, **values):
        """The rule that an answer is refused with."""
        with pytest.raises(Refusal) as refused:
            self.answer(kind, label, **values)
        return refused.value.rule


def example_of_the_source(first=None, **options):
    return Field(**options).begin(first).form("Trantor", 2400, 1700, 1300, 1100, 1100, 1000)


def three_groups(first=None, **options):
    """Orc 1, orc 2, and orcs 3 and 4."""
    return Field(4, **options).begin(first, wall=True).form("Trantor", 900, 1100, 1000, 600, 500)


def pair(first="Heroes", **options):
    """Trantor against orcs 1 to 3 and Gloron against 4 and 5."""
    return Field(heroes=("Trantor", "Gloron"), **options).begin(first)
