"""A `5e` fight whose order is known, with stat blocks that were written for these tests."""

from rules.basics.figures import GM
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.initiative.fifth.reading import blocks
from rules.testing.table import Viewer
from tests.rules.initiative.scene import Scene

DRAKE = """Soot Drake
Huge Dragon, Neutral Evil
AC 18
Initiative +3
HP 150 (12d12 + 72)
Saving Throws Str +6, Dex +3, Con +8, Int +0, Wis +4, Cha +2
Resistances Cold
Vulnerabilities Thunder
Immunities Fire; Frightened
CR 9 (XP 5,000)
Traits
Legendary Resistance (2/Day). If the drake fails a saving throw, it can choose to succeed instead.
Reek. It smells of tar for 1d4 miles.
Actions
Multiattack. The drake makes one Bite attack and two Claw attacks.
Bite. Melee Attack Roll: +9, reach 10 ft. Hit: 16 (2d10 + 5) Piercing damage plus 4 (1d8) Fire damage.
Claw. Melee Attack Roll: +9, reach 5 ft. Hit: 12 (2d6 + 5) Slashing damage.
Cinders (Recharge 5-6). Dexterity Saving Throw: DC 16, each creature in a 30-foot Cone. Failure: 28 (8d6) Fire damage. Success: Half damage.
Glare (1/Day). Wisdom Saving Throw: DC 14, one creature. Failure: The target has the Stunned condition until the end of the drake's next turn.
Legendary Actions
Legendary Action Uses: 3.
Swipe. The drake makes one Claw attack.
"""  # noqa: E501 (an entry is one line)
ROGUE = """AC 16
HP 40
Level 5
Saving Throws Str +0, Dex +9, Con +2, Int +4, Wis +1, Cha +0
Skills Medicine +3
Rapier. Melee Attack Roll: +7. Hit: 1d8+4 Piercing damage.
Bow. Ranged Attack Roll: +7. Hit: 1d6+4 Piercing damage.
Frost knife. Melee Attack Roll: +7. Hit: 1d4+4 Piercing damage plus 1d6 Cold damage.
"""
PRIEST = """AC 18
HP 30
Level 5
Saving Throws Str +1, Dex +0, Con +2, Int +0, Wis +7, Cha +3
Resistances Fire
Spell Slots 2/1
Mace. Melee Attack Roll: +4. Hit: 1d6+1 Bludgeoning damage.
Clap (Cantrip). Constitution Saving Throw: DC 15, one creature. Failure: 2d6 Thunder damage.
Mend (Level 1 Slot). One creature regains 1d8+4 Hit Points.
Blessing (Level 1 Slot, Concentration). Up to 3 creatures add 1d4 to attack rolls and saving throws for 1 minute.
Hold (Level 2 Slot, Concentration). Wisdom Saving Throw: DC 15, one creature. Failure: The target has the Paralyzed condition for 1 minute. It repeats the save at the end of each of its turns.
"""  # noqa: E501
THUG = """AC 12
HP 20
Saving Throws Str +2, Dex +0, Con +1, Int +0, Wis +0, Cha +0
CR 1/2
Club. Melee Attack Roll: +4. Hit: 1d6+2 Bludgeoning damage.
"""
_BLOCKS = {"Drake": DRAKE, "Ada": ROGUE, "Bo": PRIEST, "Thug": THUG}


class Lair(Scene):
    """`Lair(Drake=20, Ada=15)`. Ada is a rogue and Bo a priest. `texts` replace stat blocks."""

    def __init__(self, options=None, texts=None, **more):
        self.texts = _BLOCKS | (texts or {})
        super().__init__({"game": "5e"} | (options or {}), **more)

    def enter(self, name, result=None, **more):
        block = blocks.read(self.texts[name])
        sheet = {"hit_points": str(block.hit_points), "defence": block.armour_class}
        super().enter(name, result, stat_block=self.texts[name], **sheet | more)

    def form(self, kind, figure):
        prompt = self.prompt(kind, figure)
        view = prompt_view(prompt, "", Voice(Viewer(prompt.seat)))
        return view | {field["name"]: field for field in view["fields"]}

    def use(self, figure, action, *targets, dice=(), **values):
        """`dice` are what the server's show."""
        choices = self.prompt("use_action", figure).form[0].listed()
        [value] = [choice.value for choice in choices if str(choice.label) == action]
        if targets:
            values["targets"] = [self.id(target) for target in targets]
        self.faces = list(dice)
        self.answer("use_action", figure, action=value, **values)

    def mark(self, name, text, **values):
        self.answer("add_condition", name, text=text, **values)

    def last(self, count=1, seat=GM):
        lines = self.log(seat)[-count:]
        return lines[0] if count == 1 else lines

    def counters(self, name):
        details = self.rules.details(self.fight, self.figure(name), Voice(Viewer(GM)))
        return {str(counter.name): counter.left for counter in details.counters}

    def marks(self, name):
        return next(one["marks"] for one in self.view()["figures"] if one["name"] == name)
