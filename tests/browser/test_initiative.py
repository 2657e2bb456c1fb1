"""The goblin ambush, as four players and a GM play it."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import asked, button_of, line_of, open_tool, use_own_dice
from tests.browser.test_board import drag
from tests.cast import Group

HEROES = ("Fighter", "Ranger", "Mage", "Healer")
FOES = {"Goblin 1": 16, "Goblin 2": 14, "Goblin 3": 12, "Goblin A": 11, "Goblin chief": 9}


@pytest.fixture
def group(server):
    with server.http() as http:
        yield Group(http, names=("Anna", "Ben", "Cem", "Dana"))


def row_of(page, name):
    return page.locator(".place").filter(has=page.get_by_text(name, exact=True))


def place(gm, results):
    for name, result in results.items():
        gm.answer("set_initiative", name, result=result)


def hit_points(group, *names):
    return [group.gm.figure(name)["meters"][0]["value"] for name in names]


def press_next(screens, times):
    """One key a turn. Returns whose turns they were."""
    had = []
    for _ in range(times):
        screens.catch_up(screens.gm)
        had.append(screens.gm.locator(".place.active b").inner_text().replace("\n", " "))
        expect(asked(screens.gm, "end_turn")).to_contain_text(had[-1])
        with screens.gm.expect_response("**/answer") as reply:
            screens.gm.keyboard.press("n")
        assert reply.value.status == 204
    screens.catch_up(screens.gm)
    return ", ".join(had)


def test_four_players_and_three_rounds_in_which_much_happens(screens, group):
    group.gm.start("initiative", "goblin-ambush")
    place(group.gm, FOES)
    gm = screens.gm
    anna, ben, cem, dana = phones = [screens.seat(player) for player in group.players]

    for phone, result in [(anna, "20"), (cem, "13")]:
        use_own_dice(asked(phone))
        asked(phone).locator(".roll input").fill(result)
    # All four are sent before any is waited for.
    for phone in phones:
        button_of(asked(phone)).evaluate("button => button.click()")
    expect(asked(gm, "end_turn")).to_be_visible()
    assert [row_of(gm, name).locator(".result").inner_text() for name in HEROES][::2] == [
        "20",
        "13",
    ]
    place(group.gm, {"Ranger": 18, "Healer": 5})
    group.gm.answer(
        "add_condition", "Fighter", text="blessed", kept_by=group.gm.figure("Healer")["id"]
    )
    screens.catch_up(gm, *phones)
    # Whoever rolled highest had the first turn, and it stays theirs.
    if not asked(anna, "end_turn").count():
        group.gm.answer("give_turn", "Fighter")

    assert press_next(screens, 4) == "Fighter, Ranger, Goblin 1, Goblin 2"
    cem.locator("#focus").get_by_role("button", name="One less: Spell slots").tap()
    expect(cem.locator("#focus .counter b")).to_have_text("2/3")
    for name in ("Goblin 1", "Goblin 3", "Goblin chief", "Healer"):
        line_of(gm, name).click(modifiers=["Shift"])
    gm.locator("#selection [name='value.amount']").fill("18")
    gm.locator("#selection [data-kind=adjust]").click()
    fireball = gm.locator("dialog[open] form[data-kind=adjust]")
    fireball.locator("[data-field=halved] .chip", has_text="Healer").click()
    screens.submit(fireball)
    assert hit_points(group, "Goblin 1", "Goblin 3", "Goblin chief", "Healer") == [0, 0, 16, 14]
    expect(asked(dana, "concentration")).to_contain_text("At stake: blessed. Damage taken: 9.")
    dana.get_by_role("button", name="It breaks").tap()
    expect(row_of(anna, "Fighter")).not_to_contain_text("blessed")
    assert press_next(screens, 4) == "Mage, Goblin A, Goblin chief, Healer"

    expect(gm.locator("#strip .clock")).to_have_text("Round 2")
    anna.get_by_role("button", name="Wait", exact=True).tap()
    expect(asked(ben, "end_turn")).to_be_visible()
    screens.submit(asked(ben))
    anna.get_by_role("button", name="Fighter steps in").tap()
    expect(gm.locator("#log")).to_contain_text("Fighter steps in")
    newcomer = open_tool(gm, "add_figures")
    newcomer.locator("[name='value.name']").fill("Wolf")
    newcomer.locator("[name='value.result']").fill("7")
    screens.submit(newcomer)
    assert press_next(screens, 3) == "Goblin 2, Fighter, Mage"
    line_of(gm, "Goblin A").dblclick()
    gm.locator("dialog[open] [data-kind=remove_figure]").click()
    expect(row_of(gm, "Goblin A")).to_have_count(0)
    gm.keyboard.press("Escape")
    assert press_next(screens, 3) == "Goblin chief, Wolf, Healer"

    third_round = "Ranger, Goblin 2, Fighter, Mage, Goblin chief, Wolf, Healer"
    assert press_next(screens, 7) == third_round
    expect(gm.locator("#strip .clock")).to_have_text("Round 4")
    gm.keyboard.press("u")
    expect(asked(dana, "end_turn")).to_be_visible()
    expect(dana.locator("#strip .clock")).to_have_text("Round 3")


def begin_ambush(group):
    """In the fighter's turn, with the goblins next."""
    group.gm.start("initiative", "goblin-ambush")
    place(group.gm, FOES | {"Mage": 2, "Healer": 1, "Fighter": 20, "Ranger": 3})
    return group


@pytest.fixture
def ambush(group):
    return begin_ambush(group)


def test_a_player_rolls_from_the_stat_block_and_the_gm_halves_it_with_one_tap(screens, ambush):
    anna, gm = screens.anna, screens.gm
    anna.locator("#focus").get_by_role("button", name="1d10 + 4").tap()
    rolled = anna.locator("#focus .rolled")
    damage = int(rolled.inner_text().removeprefix("Deal "))
    rolled.tap()
    proposal = anna.locator("dialog[open] form[data-kind=deal_roll]")
    proposal.locator(".chip", has_text="Goblin chief").tap()
    screens.submit(proposal)
    asked(gm, "proposed_harm").get_by_role("button", name="Half").click()
    expect(row_of(gm, "Goblin chief")).to_contain_text(f"{34 - damage // 2}/34")
    expect(asked(anna, "end_turn")).to_be_visible()


def test_the_gms_damage_goes_straight_to_the_selected_figures(screens, ambush):
    gm = screens.gm
    press_next(screens, 1)
    row_of(gm, "Mage").click()
    gm.locator("#focus").get_by_role("button", name="+3").first.click()
    expect(gm.locator("#focus output")).to_be_visible()
    assert hit_points(ambush, "Mage") == [17]
    gm.locator("#focus").get_by_role("button", name="1d4 + 2").click()
    expect(gm.locator("#log")).to_contain_text("Mage takes")
    assert 11 <= hit_points(ambush, "Mage")[0] <= 14
    expect(row_of(gm, "Mage").locator("[data-selected]")).to_be_visible()
    assert press_next(screens, 1) == "Goblin 1"
    expect(gm.locator("[data-selected]")).to_have_count(0)


def test_a_selected_foe_rolls_out_of_turn_and_a_typed_number_harms_it(screens, ambush):
    gm = screens.gm
    row_of(gm, "Goblin chief").click()
    peek = gm.locator("#peek")
    peek.locator(".chip", has_text="Disadvantage").click()
    peek.get_by_role("button", name="+3", exact=True).click()
    expect(gm.locator("#log")).to_contain_text("Goblin chief rolls 2d20kl1+3 for Nerve")
    expect(peek.locator("output")).to_be_visible()
    expect(peek.get_by_label("Normal")).to_be_checked()
    peek.get_by_role("button", name="One less: Orders").click()
    expect(peek.locator(".counter b")).to_have_text("1/2")
    gm.keyboard.type("12\n")
    expect(row_of(gm, "Goblin chief")).to_contain_text("22/34")
    expect(peek).to_be_hidden()


def test_a_stat_block_stays_text_and_rolls_in_the_figures_dialog(screens, ambush):
    text = '<img src=x onerror="alert(1)"> <b>Bite.</b> 2d6 + 3 damage'
    ambush.gm.answer("edit_figure", "Ranger", stat_block=text)
    ben = screens.ben
    ben.locator("#mine .figure").tap()
    block = ben.locator("dialog[open] .stat-block")
    expect(block.locator("p")).to_have_text(text)
    block.get_by_role("button", name="2d6 + 3").tap()
    expect(block.locator(".rolled")).to_contain_text("Deal")


def test_the_gm_drags_a_figure_to_another_place(screens, ambush):
    gm = screens.gm
    boxes = [row_of(gm, name).bounding_box() for name in ("Healer", "Goblin 1")]
    drag(gm, *((box["x"] + 120, box["y"] + box["height"] / 2) for box in boxes))
    expect(screens.anna.locator(".place").nth(1)).to_contain_text("Healer")
    assert press_next(screens, 3) == "Fighter, Healer, Goblin 1"


def test_one_tap_in_a_figures_dialog_lifts_a_condition(screens, group):
    group.gm.start("initiative", "goblin-ambush")
    for text in ("prone", "blinded"):
        group.gm.answer("add_condition", "Goblin 1", text=text)
    line_of(screens.gm, "Goblin 1").dblclick()
    screens.gm.locator("dialog[open]").get_by_role("button", name="Lift: blinded").click()
    expect(screens.gm.locator("dialog[open]")).to_have_count(0)
    assert group.gm.figure("Goblin 1")["marks"] == ["prone"]
