"""A stored encounter keeps the options that it was played with."""

import json

from rules.engine.storage import formats
from rules.melee.ruleset import MELEE
from tests.rules.melee.field import Field

# Trantor has his back to a wall and has struck at orc 1. Orc 3, behind him, is about to strike.
FIRST_RELEASE = b"""
{"format":1, "ruleset":"melee", "salt":"salt", "options":{"auto_rolls":false,
"secret_rolls":false, "foe_values":"exact", "odds":true, "dice":"2d10*100", "hit_threshold":1200,
"stamina_per_blow":100, "break_margin":500, "stamina_cost":10, "standing_fast_penalty":500,
"parting_blows":true, "time_limit":300, "typed_hits":false, "typed_breaks":false,
"typed_harm":false, "position_checks":true, "front_holds":1, "positions_stand_fast":false},
"state":{"engagements":[{"number":1, "lone":"xe49de15e41", "many":["x3d9ac93fec", "x490472b3e5",
"xf4d8f5b07f"], "initiative":"lone", "groups":[{"number":1, "members":["x3d9ac93fec"],
"terms":[700], "against":100}, {"number":2, "members":["x490472b3e5"], "terms":[600],
"against":100}, {"number":3, "members":["xf4d8f5b07f"], "terms":[500], "against":100}],
"order":[1, 2, 3], "order_chosen":true, "places":["x3d9ac93fec", "x490472b3e5", "xf4d8f5b07f"],
"formed":1, "seen":1, "series":{"xe49de15e41":8}, "last_group":1, "acted":["xe49de15e41"],
"exposed":true, "blows":[{"attacker":"xe49de15e41", "target":"x3d9ac93fec",
"attack":{"total":1300}, "force":800, "on_target":true}]}], "engagements_made":1, "formations":1,
"results":{"xe49de15e41":{"total":100}, "x3d9ac93fec":{"total":700}, "x490472b3e5":{"total":600},
"xf4d8f5b07f":{"total":500}}, "positions":[{"kind":"wall", "members":["xe49de15e41"],
"sheltered":[]}]}, "seats":[{"id":"gm", "name":"", "gone":false}, {"id":"s1", "name":"Anna",
"gone":false}, {"id":"s2", "name":"Ben", "gone":false}],
"figures":{"xe49de15e41":{"name":"Trantor", "side":"Heroes", "seat":"s1", "player":true,
"hidden":false, "shown_name":"", "notes":"", "disclosure":null, "id":"xe49de15e41",
"kind":"x15efabcffe", "sheet":{"formation":500, "attack":1500, "force_share":400, "parry":1500,
"weapon":"normal", "weapon_force":400, "armour":150, "stamina":800, "condition":5000},
"health":{"condition":5000, "stamina":800}, "number":1, "suffix":"", "origin":"xe49de15e41",
"conditions":[], "hits_dealt":0, "hits_taken":0}, "x3d9ac93fec":{"name":"Orc", "side":"Foes",
"seat":null, "player":false, "hidden":false, "shown_name":"", "notes":"", "disclosure":null,
"id":"x3d9ac93fec", "kind":"x749b315184", "sheet":{"formation":500, "attack":900,
"force_share":200, "parry":900, "weapon":"normal", "weapon_force":350, "armour":150,
"stamina":400, "condition":1000}, "health":{"condition":1000, "stamina":400}, "number":1,
"suffix":"1", "origin":"x3d9ac93fec", "conditions":[], "hits_dealt":0, "hits_taken":0},
"x490472b3e5":{"name":"Orc", "side":"Foes", "seat":null, "player":false, "hidden":false,
"shown_name":"", "notes":"", "disclosure":null, "id":"x490472b3e5", "kind":"x749b315184",
"sheet":{"formation":500, "attack":900, "force_share":200, "parry":900, "weapon":"normal",
"weapon_force":350, "armour":150, "stamina":400, "condition":1000}, "health":{"condition":1000,
"stamina":400}, "number":2, "suffix":"2", "origin":"x490472b3e5", "conditions":[], "hits_dealt":0,
"hits_taken":0}, "xf4d8f5b07f":{"name":"Orc", "side":"Foes", "seat":null, "player":false,
"hidden":false, "shown_name":"", "notes":"", "disclosure":null, "id":"xf4d8f5b07f",
"kind":"x749b315184", "sheet":{"formation":500, "attack":900, "force_share":200, "parry":900,
"weapon":"normal", "weapon_force":350, "armour":150, "stamina":400, "condition":1000},
"health":{"condition":1000, "stamina":400}, "number":3, "suffix":"3", "origin":"xf4d8f5b07f",
"conditions":[], "hits_dealt":0, "hits_taken":0}}, "phase":"running", "clock":1, "winner":null,
"ids_given":6, "numbers_given":{"Trantor":1, "Orc":3}, "sent_away":[]}
"""


def stored_fight(snapshot=FIRST_RELEASE):
    field = Field(0, heroes=())
    field.fight = formats.load(MELEE, snapshot)
    return field


def test_a_fight_of_the_first_release_keeps_its_covered_backs_and_its_brittle_fronts():
    field = stored_fight()
    assert (field.fight.options.positions_cover_back, field.fight.options.front_holds) == (True, 1)
    field.type("blows", {3: 1400})
    assert field.needed() == {"Trantor": 1300, 3: 1400}


def test_the_option_stays_off_once_the_gm_has_turned_it_off():
    field = stored_fight()
    field.answer("settings", positions_cover_back=False)
    field.reload()
    assert not field.fight.options.positions_cover_back


def test_old_house_rules_follow_the_new_defaults():
    assert formats.load_house_rules(MELEE, {"hit_threshold": 1000}) == {"hit_threshold": 1000}


def test_an_order_that_was_changed_during_an_open_parry_still_waits_for_the_next_second():
    stored = json.loads(FIRST_RELEASE)
    trantor, *orcs = stored["figures"]
    blows = [
        {"attacker": orcs[0], "attack": {"total": 1300}, "needed": {"total": 1300}},
        {"attacker": orcs[1], "attack": {"total": 1400}, "needed": {"total": 2700}},
    ]
    stored["state"]["engagements"][0] |= {
        "initiative": "many",
        "step": "parry",
        "order": [2, 1, 3],
        "series": {orcs[0]: 4, orcs[1]: 4, orcs[2]: 0},
        "acted": orcs[:2],
        "blows": [one | {"target": trantor, "force": 550, "on_target": True} for one in blows],
    }
    field = stored_fight(json.dumps(stored).encode())
    field.type("parry", {1: 1300, 2: 2700})
    assert (field.condition("Trantor"), field.groups()) == (5000, [[2], [1], [3]])
