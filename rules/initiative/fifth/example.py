"""The example: four heroes against a wyrm and its servants, in words and numbers of our own."""

from msgspec import structs

from rules.api import FOES, HEROES, AnyRuleSet, Sample, Text, add_sample
from rules.initiative.fifth.reading import blocks
from rules.initiative.sheet import Sheet
from rules.initiative.state import Draft

_HEROES = {
    Text("Fighter"): Text(
        "AC 19\nHP 58\nInitiative +1\nLevel 6\n"
        "Saving Throws Str +7, Dex +1, Con +6, Int +0, Wis +1, Cha -1\n"
        "Multiattack. 2 attacks.\n"
        "Broadsword. Melee Attack Roll: +7. Hit: 1d10+4 Slashing damage.\n"
        "Deep breath (1/Rest, Bonus Action). Regains 1d10+6 Hit Points."
    ),
    Text("Ranger"): Text(
        "AC 16\nHP 49\nInitiative +4\nLevel 6\n"
        "Saving Throws Str +3, Dex +7, Con +2, Int +0, Wis +2, Cha +0\n"
        "Multiattack. 2 attacks.\n"
        "Yew bow. Ranged Attack Roll: +9. Hit: 1d8+4 Piercing damage."
    ),
    Text("Mage"): Text(
        "AC 14\nHP 36\nInitiative +2\nLevel 6\n"
        "Saving Throws Str -1, Dex +2, Con +2, Int +7, Wis +4, Cha +0\nSpell Slots 4/3/3\n"
        "Frost ray (Cantrip). Ranged Attack Roll: +7. Hit: 2d8 Cold damage.\n"
        "Darts (Level 1 Slot). One creature takes 3d4+3 Force damage.\n"
        "Thunderbolt (Level 3 Slot). Dexterity Saving Throw: DC 15, each creature in an area."
        " Failure: 8d6 Lightning damage. Success: Half damage."
    ),
    Text("Healer"): Text(
        "AC 18\nHP 45\nInitiative +0\nLevel 6\n"
        "Saving Throws Str +2, Dex +0, Con +2, Int +0, Wis +7, Cha +4\nSpell Slots 4/3/3\n"
        "Mace. Melee Attack Roll: +5. Hit: 1d6+2 Bludgeoning damage.\n"
        "Holy flame (Cantrip). Dexterity Saving Throw: DC 15, one creature."
        " Failure: 2d8 Radiant damage.\n"
        "Mend (Level 1 Slot). One creature regains 2d8+4 Hit Points.\n"
        "Blessing (Level 1 Slot, Concentration). Up to 3 creatures add 1d4 to attack rolls and"
        " saving throws for 1 minute."
    ),
}
_WYRM = Text(
    "AC 17\nHP 136\nInitiative +2\n"
    "Saving Throws Str +5, Dex +2, Con +6, Int +0, Wis +4, Cha +2\n"
    "Immunities Fire\nCR 8\n"
    "Traits\n"
    "Legendary Resistance (1/Day). It can turn a failed saving throw into a success.\n"
    "Smoke veil. Where it has lain, the air stays murky for 1d4 hours.\n"
    "Actions\n"
    "Multiattack. The wyrm makes one Bite attack and two Claw attacks.\n"
    "Bite. Melee Attack Roll: +7. Hit: 1d10+4 Piercing damage plus 1d6 Fire damage.\n"
    "Claw. Melee Attack Roll: +7. Hit: 1d6+4 Slashing damage.\n"
    "Cinders (Recharge 5-6). Dexterity Saving Throw: DC 15, each creature in a 30-foot Cone."
    " Failure: 8d6 Fire damage. Success: Half damage.\n"
    "Legendary Actions\nLegendary Action Uses: 2\n"
    "Tail sweep. Strength Saving Throw: DC 15, one creature."
    " Failure: 1d8 Bludgeoning damage, and the target has the Prone condition."
)
_SERVANT = Text(
    "AC 12\nHP 9\nInitiative +2\n"
    "Saving Throws Str -1, Dex +2, Con +0, Int -1, Wis -1, Cha -1\nCR 1/8\n"
    "Sling. Ranged Attack Roll: +4. Hit: 1d4+2 Bludgeoning damage."
)


def ash_wyrm(rules: AnyRuleSet, draft: Draft) -> None:
    draft.fight.options = structs.replace(draft.fight.options, game="5e")
    for name, text in _HEROES.items():
        add_sample(rules, draft, Sample(name, HEROES, _sheet(draft, text), player=True))
    add_sample(
        rules,
        draft,
        Sample(Text("Ash wyrm"), FOES, _sheet(draft, _WYRM), is_boss=True),
        token_face="🐉",
    )
    add_sample(rules, draft, Sample(Text("Kobold"), FOES, _sheet(draft, _SERVANT)), count=3)


def _sheet(draft: Draft, text: Text) -> Sheet:
    """Its block is in the GM's language, as a pasted one would be."""
    worded = draft.name(text)
    block = blocks.read(worded)
    return Sheet(
        hit_points=str(block.hit_points),
        defence=block.armour_class or 0,
        initiative=str(block.initiative),
        stat_block=worded,
    )
