import pytest
from playwright.sync_api import expect

from tests.browser.screens import asked, button_of, choose, count_taps, question, use_own_dice


def zone(page, name):
    return page.locator("#drawing").get_by_role("group", name=name, exact=True)


def piece(within, name):
    return within.locator(".piece").filter(has_text=name)


def type_dice(form, **dice):
    if dice:
        use_own_dice(form)
    for name, total in dice.items():
        form.locator(f"[name='value.{name}']").fill(str(total))


def act(screens, page, deed, **dice):
    screens.catch_up(page)
    form = asked(page, "action")
    choose(form, deed)
    expect(button_of(form)).to_have_text(deed)
    type_dice(form, **dice)
    screens.submit(form)


def attack(gm, attacker, target, **dice):
    gm.answer("action", attacker, action=f"attack:{gm.figure(target)['id']}", **dice)


def goblins_against_a_knight(group, count, **options):
    gm = group.gm
    gm.start("zones", **options)
    gm.answer("add_figures", name="Knight", player=True, seat=group.anna.seat, stamina=99)
    gm.answer("add_figures", name="Goblin", count=count, stamina=30)


def test_the_high_priest_is_played_to_its_end_on_three_screens(screens, group):
    group.gm.start("zones", "high-priest")
    screens.play_to_the_end()
    for page in screens.everyone:
        expect(page.locator(".summary")).to_be_visible()


def test_the_party_storms_the_shrine(screens, group):
    group.gm.start("zones", "high-priest", morale_rolls="ask")
    group.gm.answer("set_order", first=group.anna.seat, active=group.anna.seat)
    gm, anna, ben = screens.everyone
    clearing = group.gm.fight()["board"]["ranks"][1]["zones"][0]["id"]

    # Round 1: across the stream, while the ranger waits for the archer to show himself.
    act(screens, anna, "Go to Clearing", roll=9)
    expect(piece(zone(ben, "Clearing"), "Fighter")).to_be_visible()
    act(screens, ben, "Delay")
    group.gm.answer("action", "Adventurer", action=f"move:{clearing}", roll=8)
    group.gm.answer("order_many", order="wait")
    expect(piece(anna, "Ranger")).to_contain_text("can pre-empt")
    expect(piece(anna, "Goblin archer")).to_contain_text("full cover")

    # Round 2: the first guard falls, the archer is pre-empted, and the orc springs his ambush.
    act(screens, anna, "Go to Shrine")
    act(screens, ben, "Attack Goblin 1", roll=10, damage=5)
    expect(piece(anna, "Goblin 1")).to_contain_text("beaten, still acts")
    group.gm.answer("action", "Adventurer", action="parry")
    attack(group.gm, "Goblin archer", "Fighter", roll=12, damage=6)
    expect(anna.locator(".declared")).to_contain_text("Goblin archer declares")
    type_dice(asked(ben, "preempt"), roll=9, damage=4)
    screens.submit(asked(ben, "preempt"))
    expect(gm.locator("#log")).to_contain_text("The action of Goblin archer is stopped")
    assert group.gm.figure("Fighter")["meters"][0]["value"] == 8
    screens.catch_up()
    assert "Grukmaz" not in anna.content() + ben.content()
    expect(piece(gm, "Grukmaz")).to_contain_text("hidden")
    attack(group.gm, "Grukmaz", "Adventurer", roll=2)
    expect(piece(zone(anna, "Clearing"), "Grukmaz")).to_be_visible()
    group.gm.answer("order_many", order="wait")

    # The losses test the cult's morale, and the guards fail.
    screens.catch_up(gm)
    guards = question(gm, "morale_roll", "Goblin 2, Goblin 3, Goblin 4")
    type_dice(guards, roll=11)
    screens.submit(guards)
    group.gm.answer("morale_roll", roll=2)
    group.gm.answer("morale_roll", roll=2)
    expect(piece(ben, "Goblin 2")).to_contain_text("must flee or yield")

    # Round 3: they run, and the ring goes with them.
    expect(zone(anna, "Ring of guards")).to_contain_text("High priest")
    act(screens, anna, "Parry")
    act(screens, ben, "Attack Grukmaz", roll=11, damage=6)
    group.gm.answer("action", "Adventurer", action="parry")
    for guard in ("Goblin 2", "Goblin 3", "Goblin 4"):
        group.gm.answer("action", guard)
    for page in screens.everyone:
        expect(piece(page, "Goblin 3")).to_contain_text("fleeing")
        expect(zone(page, "Ring of guards")).to_have_count(0)
        expect(piece(zone(page, "Shrine"), "High priest")).to_be_visible()


def test_outnumbered_shows_groups_and_the_order_strip_on_a_phone(screens, group):
    goblins_against_a_knight(group, 5, outnumbered=True, auto_rolls=False)
    gm, anna = group.gm, screens.anna
    gm.answer("begin", first="gm")
    attack(gm, "Goblin 1", "Knight", roll=2)
    attack(gm, "Goblin 2", "Knight", roll=2)
    type_dice(asked(anna, "formation"), roll=10)
    screens.submit(asked(anna, "formation"))
    gm.answer("formation", roll=7, roll_2=6)
    for number, result in ((3, 4), (4, 4), (5, 3)):
        attack(gm, f"Goblin {number}", "Knight", roll=2)
        gm.answer("formation", roll=result)

    board = anna.locator("#drawing")
    expect(board.locator("[data-group='2'] [data-figure]")).to_have_count(3)
    expect(board.locator("[data-group='1'] [data-figure]")).to_have_count(2)
    expect(board.locator(".sums")).to_contain_text("7 + 6 = 13 > 10")
    expect(board.locator(".sums")).to_contain_text("Goblin 5 (waits)")
    expect(anna.locator("#strip .active")).to_contain_text("GM")
    expect(anna.locator("#strip .next")).to_contain_text("Anna")
    expect(anna.locator("#strip")).to_be_in_viewport()


def test_a_plain_attack_on_a_chosen_foe_takes_a_player_two_taps(screens, group):
    goblins_against_a_knight(group, 3)
    group.gm.answer("begin", first=group.anna.seat)
    taps = count_taps(screens.anna)
    piece(screens.anna, "Goblin 3").click()
    screens.submit(asked(screens.anna, "action"))
    assert taps() == 2
    lines = [line["text"] for line in group.gm.fight()["log"]]
    assert any(line.startswith("Knight") and "Goblin 3" in line for line in lines)


def test_eight_goblins_attack_a_chosen_foe_in_two_taps_of_the_gm(screens, group):
    goblins_against_a_knight(group, 8)
    group.gm.answer("begin", first="gm")
    taps = count_taps(screens.gm)
    form = asked(screens.gm, "order_many")
    piece(screens.gm, "Knight").click()
    screens.submit(form)
    assert taps() == 2
    kinds = [line["kind"] for line in group.gm.fight()["log"]]
    assert kinds.count("zones.hits") + kinds.count("zones.misses") == 8
    expect(asked(screens.anna, "action")).to_be_visible()


@pytest.mark.parametrize("width", [320, 390])
def test_eight_zones_fit_a_phone(screens, group, width):
    gm = group.gm
    gm.start("zones", "high-priest")
    for name in ("Old well", "Crypt of the forgotten kings", "Stairs", "Bell tower"):
        gm.answer("add_zone", name=name, cover="partial")
    page = screens.anna
    page.set_viewport_size({"width": width, "height": 844})
    expect(page.locator("#drawing .zone")).to_have_count(8)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for one in page.locator("#drawing .piece").all():
        box = one.bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert 0 <= box["x"] <= width - box["width"]
