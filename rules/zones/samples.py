"""Our own sample figures, and the example encounter. None of these numbers is the source's."""

from msgspec import structs

from rules.api import FOES, HEROES, AnyRuleSet, Sample, Text, add_sample, sample_abilities
from rules.zones.gm.layouts import LAYOUTS, lay_out
from rules.zones.gm.rings import form_ring
from rules.zones.sheet import Sheet
from rules.zones.state import Draft, Figure


def _hero(name: Text, sheet: Sheet) -> Sample:
    return Sample(name, HEROES, sheet, player=True)


FIGHTER = _hero(Text("Fighter"), Sheet(stamina=8, armour=3, skill=1, damage="1d8"))
RANGER = _hero(Text("Ranger"), Sheet(stamina=8, armour=1, skill=1, range=2))
ADVENTURER = _hero(Text("Adventurer"), Sheet(stamina=6, armour=1))
GOBLIN = Sample(Text("Goblin"), FOES, Sheet(stamina=3, armour=2, minor=True))
ORC = Sample(Text("Orc"), FOES, Sheet(stamina=4, armour=2, morale=6, minor=True))
ARCHER = Sample(Text("Goblin archer"), FOES, structs.replace(GOBLIN.sheet, range=2))
PRIEST = Sample(
    Text("High priest"),
    FOES,
    Sheet(stamina=12, armour=1, skill=1, morale=9, leader=True),
    is_boss=True,
)
PORTER = Sample(Text("Porter"), HEROES, Sheet(stamina=6, damage="1d4", morale=4, minor=True))

SAMPLES = (
    FIGHTER,
    RANGER,
    ADVENTURER,
    GOBLIN,
    ORC,
    Sample(Text("Skeleton"), FOES, Sheet(stamina=4, armour=1, morale=12, minor=True)),
    Sample(Text("Wolf"), FOES, Sheet(stamina=11, armour=1, skill=1, morale=6, minor=True)),
    Sample(Text("Ogre"), FOES, Sheet(stamina=19, armour=2, skill=2, damage="1d10", morale=10)),
    ARCHER,
    PRIEST,
    PORTER,
    Sample(Text("Pikeman"), FOES, Sheet(stamina=5, armour=2, size="polearm", piercing=True)),
    Sample(
        Text("Giant spider"),
        FOES,
        Sheet(stamina=7, armour=1, skill=1, damage="1d4", morale=8, poison="poison", speed=1),
    ),
    Sample(
        Text("Cave bear"),
        FOES,
        Sheet(stamina=16, armour=1, skill=1, attacks=2, morale=8, save=2, speed=1),
    ),
    Sample(
        Text("Mage"),
        HEROES,
        Sheet(stamina=5, damage="1d4"),
        player=True,
        abilities=[
            sample_abilities.fireball("-2d6"),
            sample_abilities.potion("+2d4"),
            sample_abilities.sleep(3),
        ],
    ),
    Sample(
        Text("Cleric"),
        HEROES,
        Sheet(stamina=7, armour=2),
        player=True,
        abilities=[sample_abilities.blessing("+1", 3), sample_abilities.potion("+2d4")],
    ),
    Sample(
        Text("Slaver"),
        FOES,
        Sheet(stamina=6, armour=1, skill=1, minor=True),
        abilities=[sample_abilities.net("-2", 3)],
    ),
    Sample(
        Text("Young dragon"),
        FOES,
        Sheet(stamina=24, armour=3, skill=2, damage="1d10", morale=10, save=2, leader=True),
        abilities=[sample_abilities.fiery_breath("-2d6")],
        is_boss=True,
    ),
)


def high_priest(rules: AnyRuleSet, draft: Draft) -> None:
    """Build the example encounter: heroes and porters against a priest in a ring of goblins."""
    bank, clearing, ledge, shrine = lay_out(draft, LAYOUTS["shrine"])

    def add(sample: Sample, zone_id: str, **changes: object) -> list[Figure]:
        if sample.side is FOES:
            sample = sample._replace(side=Text("Cult"))
        return add_sample(rules, draft, sample, {"zone": zone_id}, **changes)

    def varied(sample: Sample, **values: object) -> Sample:
        return sample._replace(sheet=structs.replace(sample.sheet, **values))

    def armed(sample: Sample, weapons: Text) -> Sample:
        return sample._replace(sheet_texts={"weapons": weapons})

    # The ranger can stay out of melee, so the other two are tougher, or they alone would fall.
    # Foes pick on the weakest, and porters weaker than the ranger would fall before they can run.
    add(FIGHTER, bank)
    add(armed(varied(RANGER, stamina=6, armour=2), Text("Dagger 1d4 piercing")), bank)
    add(armed(varied(ADVENTURER, stamina=9, armour=3), Text("Torch 1d4 morale")), bank)
    guards = add(varied(GOBLIN, stamina=4, skill=1, damage="1d8", morale=9), shrine, count=4)
    sheltered = add(PRIEST, shrine)
    form_ring(draft, guards, sheltered)
    [archer] = add(varied(ARCHER, skill=2, morale=9), ledge)
    draft.fight.state.stances[archer.id].cover = "full"
    # They are quick to run, so that the heroes have someone to rally.
    add(PORTER, bank, count=2)
    add(ORC, clearing, name="Grukmaz", hidden=True)
