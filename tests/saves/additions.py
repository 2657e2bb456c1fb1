"""Checks what the folders after `format-1` hold besides. Their README lists it."""

import re

HOUSE_RULES = {
    "melee": ("hit_threshold", 1100),
    "zones": ("flank_bonus", 3),
    "initiative": ("formula", "1d12"),
}
STAT_BLOCK = "Axe. +4 to hit, 1d6+2 slashing."


def names_in(encounter):
    return [figure["name"] for figure in encounter["figures"]]


def defaults(prompt):
    return {field["name"]: field["default"] for field in prompt["fields"]}


def page(person, path):
    reply = person.http.get(f"/t/{person.code}/{path}".rstrip("/"))
    assert reply.status_code == 200
    return reply


def check_picture(gm, ident, size):
    assert page(gm, f"pictures/{ident}/{size}").content[8:12] == b"WEBP"


def check_fight(gm, ruleset):
    fighter, wolf = gm.figure("Fighter"), gm.figure("Wolf")
    (potion,) = fighter["abilities"]
    assert (potion["name"], potion["uses_left"]) == ("Potion", 2)
    assert any("lucky" in mark and "+1d4" in mark for mark in fighter["marks"])
    assert (wolf["side"], wolf["seat"]) == (fighter["side"], fighter["seat"])
    assert any("ally" in mark for mark in wolf["marks"])
    assert "Rider" not in names_in(gm.encounter())
    assert "Rider" in gm.prompt("reserve")["title"]
    option, value = HOUSE_RULES[ruleset]
    assert defaults(gm.prompt("settings"))[option] == value
    if ruleset == "zones":
        notes = defaults(gm.prompt("notes"))
        assert notes["notes"] == "The bridge is rotten."
        assert "Thunder" in notes["reminders"]
        check_picture(gm, fighter["portrait"], "token")
        check_picture(gm, gm.encounter()["pictures"]["board"], "480")
    if ruleset == "initiative":
        orc = gm.figure("Orc 1")
        assert orc["sheet"]["stat_block"] == STAT_BLOCK
        # A foe's counters are not among its meters, which players may see.
        assert re.search(r"Rage</span>\s*<b>2/3<", page(gm, f"figures/{orc['id']}").text)
        assert any("secret" in mark and "hexed" in mark for mark in orc["marks"])


def check_concentration(gm):
    """The hex is secret, so no mark says who keeps it up. It has to end when the fighter falls."""
    gm.answer("adjust", figures=[gm.figure("Fighter")["id"]], amount="100")
    assert not any("hexed" in mark for mark in gm.figure("Orc 1")["marks"])
    assert gm.undo().status == 200


def check_party_library_and_handout(gm):
    for ruleset in HOUSE_RULES:
        party = page(gm, f"party/{ruleset}").text
        assert all(word in party for word in ("Fighter", "Anna", "Potion"))
        assert "Jäger" in page(gm, f"library/{ruleset}?q=Jager").text
    assert "Luck 2 rest" in page(gm, "party/initiative").text
    assert STAT_BLOCK in page(gm, "library/initiative?q=Jager").text
    handouts = page(gm, "handouts").text
    assert "Letter" in handouts
    check_picture(gm, re.search(r"/pictures/(\w+)/", handouts)[1], "480")


def check_house_rules(gm):
    for ruleset, (option, value) in HOUSE_RULES.items():
        gm.start(ruleset)
        assert defaults(gm.prompt("settings"))[option] == value


def check_talk(gm, anna, ben):
    """Only a database has it: talk is never exported."""
    assert gm.heard() == ["Ambush?", "Sneak"]
    assert anna.heard() == ben.heard() == ["I trust nobody.", "Sneak"]
    roll = ben.state()["messages"][-1]["roll"]
    assert (roll["formula"], roll["total"]) == ("2d6+1", sum(roll["faces"]) + 1)
    anna.http.get(f"/s/{anna.key}")
    assert "/favourites/" in page(anna, "talk").text
    anna.http.cookies.clear()
