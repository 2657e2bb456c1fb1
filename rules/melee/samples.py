"""Our own sample figures. The source gives no such numbers."""

from msgspec import structs

from rules.api import FOES, HEROES, Sample, SampleAbility, Text, grouping, sample_abilities
from rules.melee.sheet import Sheet


def _sample(name: Text, weapon: grouping.Weapon, *numbers: int, player: bool = False) -> Sample:
    """Build a sample from the numbers of its sheet, in the order of the sheet's fields."""
    others = ("weapon", "missile_force")
    number_fields = [field for field in Sheet.__struct_fields__ if field not in others]
    sheet = Sheet(weapon=weapon, **dict(zip(number_fields, numbers, strict=True)))
    return Sample(name, HEROES if player else FOES, sheet, player)


def _with_bow(sample: Sample, force: int) -> Sample:
    return sample._replace(sheet=structs.replace(sample.sheet, missile_force=force))


def _able(sample: Sample, *abilities: SampleAbility) -> Sample:
    return sample._replace(abilities=abilities)


# Formation, attack, force share, parry, weapon force, armour, stamina, condition.
TRANTOR = _sample(
    Text("Trantor"), "normal", 1300, 1500, 400, 1500, 400, 300, 800, 2000, player=True
)
GLORON = _sample(
    Text("Gloron"), "two_handed", 900, 1400, 600, 1200, 600, 450, 900, 2400, player=True
)
ORC = _sample(Text("Orc"), "normal", 900, 900, 200, 700, 550, 150, 400, 1200)
LESSER_ORC = _sample(Text("Orc"), "normal", 700, 900, 200, 500, 450, 150, 400, 1000)
"""For the example with eight of them. It is not in the library."""

SAMPLES = (
    TRANTOR,
    GLORON,
    ORC,
    _sample(Text("Guard"), "polearm", 500, 900, 200, 900, 400, 300, 600, 1400),
    _sample(Text("Peasant"), "polearm", 100, 400, 100, 300, 300, 0, 400, 900),
    _sample(Text("Goblin"), "normal", 300, 500, 100, 400, 250, 50, 300, 600),
    _sample(Text("Wolf"), "normal", 700, 700, 200, 300, 250, 50, 700, 800),
    _sample(Text("Bandit"), "normal", 400, 750, 200, 650, 350, 100, 500, 1100),
    _sample(Text("Mercenary"), "two_handed", 700, 1100, 400, 900, 550, 300, 700, 1600),
    _sample(
        Text("Orc chieftain"), "two_handed", 1100, 1250, 500, 1000, 600, 300, 700, 1900
    )._replace(is_boss=True),
    _sample(Text("Knight"), "normal", 1000, 1300, 400, 1300, 450, 550, 600, 1900),
    _sample(Text("Troll"), "two_handed", 300, 1300, 700, 600, 800, 400, 1000, 4000),
    _able(
        _sample(Text("Mage"), "polearm", 900, 900, 200, 1000, 300, 50, 600, 1300, player=True),
        sample_abilities.fireball("-2d6*100"),
        sample_abilities.potion("+2d4*100"),
        sample_abilities.sleep(4),
    ),
    _able(
        _sample(Text("Cleric"), "normal", 900, 1200, 300, 1300, 400, 350, 700, 1800, player=True),
        sample_abilities.blessing("+200", 10),
        sample_abilities.potion("+2d4*100"),
    ),
    _able(
        _sample(Text("Slaver"), "normal", 700, 900, 200, 800, 350, 150, 600, 1300),
        sample_abilities.net("-300", 5),
    ),
    _able(
        _sample(Text("Young dragon"), "two_handed", 1500, 1500, 600, 1100, 700, 500, 1200, 5000),
        sample_abilities.fiery_breath("-2d6*100"),
    )._replace(is_boss=True),
    _with_bow(
        _sample(Text("Ranger"), "normal", 1000, 1200, 300, 1100, 350, 150, 700, 1600, player=True),
        650,
    ),
    _with_bow(_sample(Text("Goblin archer"), "normal", 300, 700, 100, 400, 200, 50, 300, 600), 400),
)
