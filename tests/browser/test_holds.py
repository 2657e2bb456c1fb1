"""A sleep spell in each rule set, cast on a phone and seen on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.screens import asked, choose, use_own_dice

HEALTH = {"melee": "condition", "zones": "stamina", "initiative": "hit_points"}
SLEEP = {"name": "Sleep", "targets": "several", "range": 1, "text": "asleep", "stops": True}
ORCS = ("Orc 1", "Orc 2", "Orc 3")


def can_cast(group):
    turns = [prompt for prompt in group.anna.required() if prompt["kind"] != "parry"]
    return any(field["name"] == "action" for prompt in turns for field in prompt["fields"])


@pytest.mark.parametrize("key", HEALTH)
def test_sleep_stops_three_and_one_wakes_by_a_hit_and_one_by_its_check(screens, group, key):
    gm = group.gm
    gm.start(key, auto_rolls=False)
    sturdy = {HEALTH[key]: "9000" if key == "melee" else "90"}
    gm.answer("add_figures", name="Ada", seat=group.anna.seat, **sturdy)
    gm.answer("add_figures", name="Orc", count=3, **sturdy)
    gm.answer("add_ability", "Ada", **SLEEP, ends_on="check", harm_too=True, uses=1)
    # Ada goes first, so that her spell does not end a round of `zones`.
    first = {"melee": {"initiative": "side:Heroes"}, "zones": {"first": group.anna.seat}}
    gm.answer("begin", **first.get(key, {}))
    gm.play_defaults(until=lambda _: can_cast(group))
    ids = [gm.figure(name)["id"] for name in ORCS]
    anna, dashboard = screens.seat(group.anna, scenes.SMALL_PHONE), screens.gm
    pages = [anna, dashboard, screens.ben, screens.shared_screen(gm)]

    def expect_asleep(*asleep):
        screens.catch_up(*pages)
        for page in pages:
            for name, figure_id in zip(ORCS, ids, strict=True):
                sleeping = page.locator(f'.board [data-figure="{figure_id}"].stopped')
                expect(sleeping).to_have_count(int(name in asleep))

    def play_until(kind):
        gm.play_defaults(until=lambda fight: kind in [one["kind"] for one in fight["prompts"]])
        screens.catch_up(*pages)

    def checks(*rolls):
        """The GM types the check of each sleeper."""
        form = asked(dashboard, "shake_off")
        use_own_dice(form)
        boxes = form.locator(".roll input")
        expect(boxes).to_have_count(len(rolls))
        for box, roll in zip(boxes.all(), rolls, strict=True):
            box.fill(roll)
        screens.submit(form)

    form = asked(anna)
    choose(form, "Sleep")
    for figure_id in ids:
        form.locator(f'[data-field="ability_0_aim"] [data-picks="{figure_id}"]').check()
    screens.submit(form)
    if key == "zones":
        # The round is one instant, so they still act in it.
        expect_asleep()
        gm.play_defaults(until=lambda fight: fight["clock"] == "Round 2")
    expect_asleep(*ORCS)
    dealt_while_awake = gm.figure("Orc 3")["hits_dealt"]

    if key == "initiative":
        gm.answer("adjust", figures=ids[:1], amount="3")
    else:
        anna.locator(f'.board [data-figure="{ids[0]}"]').click()
        use_own_dice(form)
        form.locator(".roll input:enabled").first.fill("6 6" if key == "zones" else "9 9")
        screens.submit(form)
    assert "asleep" not in str(gm.figure("Orc 1")["marks"])
    assert "Orc 1 loses a condition: asleep." in [line["text"] for line in gm.fight()["log"]]

    best, worst = {"melee": ("10 10", "1 1"), "zones": ("6 6", "1 1"), "initiative": ("20", "1")}[
        key
    ]
    if key == "initiative":
        for _ in range(2):
            play_until("shake_off")
            is_second = gm.prompt("shake_off")["fields"][0]["name"] == ids[1]
            checks(best if is_second else worst)
    else:
        play_until("shake_off")
        checks(best, worst)
    expect_asleep("Orc 3")
    expect(dashboard.locator("#log")).to_contain_text("Orc 2 shakes off a condition: asleep.")
    assert gm.figure("Orc 3")["hits_dealt"] == dealt_while_awake
