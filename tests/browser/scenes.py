"""Crowded fights, set up through the JSON routes, and the screens that have to hold them."""

TOUCH = {"has_touch": True, "is_mobile": True}


def device(width, height, **options):
    return {"viewport": {"width": width, "height": height}, **options}


SMALL_PHONE = device(360, 600, **TOUCH)
PHONE = device(390, 664, **TOUCH)
TABLET = device(820, 1180, **TOUCH)
LAPTOP = device(1366, 700)
SMALL_TELEVISION = device(1280, 720)
TELEVISION = device(1920, 1080)


def brawl(group):
    """17 figures of three sides, in four zones."""
    gm = group.gm
    gm.start("zones")
    gm.answer("layout", layout="open_field")
    form = gm.prompt("add_figures")["fields"]
    zones = [
        choice["value"] for field in form if field["name"] == "zone" for choice in field["choices"]
    ]
    for name, seat in (("Fighter", group.anna.seat), ("Ranger", group.ben.seat)):
        gm.answer("add_figures", name=name, seat=seat, stamina=30, zone=zones[1])
    for name, count, side, zone in (
        ("Porter", 2, "Heroes", 0),
        ("Bandit", 5, "Bandits", 1),
        ("Goblinschütze", 2, "Bandits", 2),
        ("Wolf", 4, "Pack", 3),
        ("Cave bear", 1, "Pack", 1),
    ):
        gm.answer("add_figures", name=name, count=count, side=side, zone=zones[zone], stamina=9)
    gm.answer("add_figures", name="Bandit queen", side="Bandits", zone=zones[2], is_boss=True)
    gm.answer("begin")


def circle(group):
    """10 in a circle against 30."""
    gm = group.gm
    gm.start("melee", "five-orcs")
    gm.answer("add_figures", name="Knight", count=8, side="Heroes")
    gm.answer("add_figures", name="Orc", count=25, side="Foes")
    heroes = [one["id"] for one in gm.fight()["figures"] if one["side"] == "Heroes"]
    gm.answer("set_position", position="circle", members=heroes)


def horde(group):
    """30 figures in one list, some of them with conditions."""
    gm = group.gm
    gm.start("initiative", "goblin-ambush")
    gm.answer("add_figures", name="Goblinschütze", count=12, hit_points="2d6", side="Foes")
    gm.answer("add_figures", name="Wolf", count=9, hit_points="11", side="Pack")
    gm.answer("add_condition", "Mage", text="blessed", duration=3, whole_side=True)


ABILITIES = (
    {"name": "Feuerball", "targets": "area", "range": 2, "check": "halves", "health": "-2d6"},
    {"name": "Magisches Geschoss", "range": 2, "check": "avoids", "health": "-1d4", "uses": 3},
    {"name": "Heiltrank", "targets": "self", "health": "+2d4", "uses": 1, "per": "rest"},
    {
        "name": "Schlaf",
        "targets": "several",
        "range": 1,
        "check": "avoids",
        "text": "schläft",
        "stops": True,
        "ends_on": "check",
        "harm_too": True,
        "uses": 1,
    },
)


def crypt(group):
    """Anna's mage has four abilities and is up. Eight skeletons are near, and Ben's hero dies."""
    gm = group.gm
    gm.start("zones")
    gm.answer("edit_zone", name="Gruft")
    gm.answer("add_zone", name="Treppe")
    here = gm.fight()["board"]["ranks"][0]["zones"][0]["id"]
    gm.answer("add_figures", name="Mirabella", seat=group.anna.seat, stamina=30, zone=here)
    gm.answer("add_figures", name="Alrik", seat=group.ben.seat, zone=here)
    gm.answer("add_figures", name="Skelett", count=8, stamina=4, minor=True, morale=12, zone=here)
    for ability in ABILITIES:
        gm.answer("add_ability", "Mirabella", **ability)
    gm.answer("set_health", "Alrik", stamina=0, fate="dying")
    gm.answer("begin", first=group.anna.seat)


SCENES = {
    "crypt": crypt,
    "five-orcs": lambda group: group.gm.start("melee", "five-orcs"),
    "back-to-back": lambda group: group.gm.start("melee", "back-to-back"),
    "high-priest": lambda group: group.gm.start("zones", "high-priest"),
    "goblin-ambush": lambda group: group.gm.start("initiative", "goblin-ambush"),
    "horde": horde,
    "brawl": brawl,
    "circle": circle,
}
