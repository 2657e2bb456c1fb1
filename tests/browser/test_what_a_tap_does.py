"""A tap or a key does what the screen has said, and what was typed is what is sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import asked, button_of, line_of, use_own_dice
from tests.browser.test_board import piece
from tests.browser.test_initiative import begin_ambush, hit_points, row_of


@pytest.fixture
def ambush(group):
    return begin_ambush(group)


def dice(page, text):
    return page.locator("#focus").get_by_role("button", name=text).first


def test_the_selection_ends_with_a_turn_that_a_player_ends(screens, ambush):
    gm = screens.gm
    row_of(gm, "Mage").click()
    screens.submit(asked(screens.anna, "end_turn"))
    screens.catch_up(gm)
    dice(gm, "1d4 + 2").click()
    expect(gm.locator("#log")).to_contain_text("Goblin 1 rolls")
    assert hit_points(ambush, "Mage") == [17]


def test_dice_name_whom_they_will_harm(screens, ambush):
    ambush.gm.answer("edit_figure", "Fighter", stat_block="2d6 fire damage for 1d4 rounds")
    gm = screens.gm
    row_of(gm, "Fighter").click()
    expect(gm.locator("[data-aim]")).to_have_count(0)
    row_of(gm, "Goblin 1").click(modifiers=["Shift"])
    expect(dice(gm, "2d6")).to_have_accessible_name("2d6 → Goblin 1")
    expect(dice(gm, "1d4")).to_have_accessible_name("1d4")


def test_enter_on_dice_rolls_again_each_time_as_a_normal_roll(screens, ambush):
    gm = screens.gm
    gm.locator("#focus .chip", has_text="Advantage").first.click()
    dice(gm, "+6").focus()
    for _ in range(2):
        with gm.expect_response("**/answer"):
            gm.keyboard.press("Enter")
        screens.catch_up(gm)
    first, second = [line["text"] for line in ambush.gm.fight()["log"][-2:]]
    assert (first[:23], second[:20]) == ("Fighter rolls 2d20kh1+6", "Fighter rolls 1d20+6")


def test_a_critical_hit_in_two_parts_is_dealt_once_and_enter_then_ends_no_turn(screens, ambush):
    hit = "Hit: 1d6 slashing damage plus 1d4 fire damage."
    ambush.gm.answer("edit_figure", "Fighter", stat_block=hit)
    gm = screens.gm
    gm.locator("#focus .chip", has_text="Critical").click()
    for text, doubled in [("1d6", "2d6"), ("1d4", "2d4")]:
        expect(gm.locator("#focus").get_by_label("Critical")).to_be_checked()
        dice(gm, text).click()
        expect(gm.locator("#log")).to_contain_text(f"Fighter rolls {doubled}")
    expect(gm.locator("#focus").get_by_label("Normal")).to_be_checked()
    total = int(dice(gm, "Deal").inner_text().removeprefix("Deal "))
    row_of(gm, "Goblin chief").click()
    dice(gm, "Deal").click()
    screens.submit(gm.locator("dialog[open] form"))
    assert hit_points(ambush, "Goblin chief") == [34 - total]
    expect(dice(gm, "Deal")).to_have_count(0)
    gm.keyboard.press("Enter")
    with gm.expect_response("**/answer"):
        gm.keyboard.press("n")
    screens.catch_up(gm)
    expect(asked(gm)).to_contain_text("Goblin 1 is up")


def test_the_dashboard_waits_for_a_player_and_calls_the_gm_for_a_foe(screens, ambush):
    gm = screens.gm
    expect(asked(gm)).to_contain_text("Waiting for Anna")
    assert "Your turn" not in gm.title()
    colour = "button => getComputedStyle(button).backgroundColor"
    for_a_player = button_of(asked(gm)).evaluate(colour)
    gm.keyboard.press("n")
    expect(asked(gm)).to_contain_text("Goblin 1 is up")
    expect(asked(gm)).not_to_contain_text("Waiting")
    assert button_of(asked(gm)).evaluate(colour) != for_a_player


def test_a_button_that_answers_at_once_says_what_it_does(screens, ambush):
    line_of(screens.gm, "Fighter").dblclick()
    expect(screens.gm.locator("dialog[open] [data-kind=end_turn]")).to_have_text("End the turn")


def test_an_unlikely_result_is_taken_when_it_is_sent_again(screens, group):
    group.gm.start("initiative", "goblin-ambush")
    form = asked(screens.anna)
    use_own_dice(form)
    form.locator(".roll input").fill("177")
    button_of(form).click()
    expect(form.get_by_role("alert")).to_contain_text("Really 177?")
    screens.submit(form)
    expect(row_of(screens.anna, "Fighter").locator(".result")).to_have_text("177")


def test_enter_on_a_piece_selects_it_while_an_order_for_many_is_open(screens, group):
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(until=lambda _: group.gm.required()[0]["kind"] == "order_many")
    gm = screens.gm
    piece(gm, "Fighter").press("Enter")
    expect(gm.locator("#selection output")).to_have_text("Fighter")
    expect(button_of(asked(gm))).to_have_text("Give the orders as proposed")


def test_by_the_book_the_boxes_for_typing_are_open(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.answer("preset", preset="by_the_book")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    expect(asked(screens.anna).locator(".roll input")).to_be_visible()


def test_typed_parries_outlast_an_overrule_but_not_their_second(screens, group):
    gm, anna = group.gm, group.anna
    # With these numbers nobody falls and no series ends, so the next second asks for parries too.
    gm.start("melee", "five-orcs", auto_rolls=False, hit_threshold=0, break_margin=99_999)
    gm.answer("edit_figure", "Trantor", armour=9999)

    def parries():
        return [one for one in anna.required() if one["kind"] == "parry" and one["fields"][1:]]

    gm.play_defaults(until=lambda _: parries())
    form = asked(screens.anna, "parry")
    use_own_dice(form)
    boxes = form.locator(".roll input")
    boxes.nth(0).fill("2100")
    boxes.nth(1).fill("2200")
    (result,) = gm.prompt("set_result", "Trantor")["fields"]
    gm.answer("set_result", "Trantor", result=result["default"] + 1)
    screens.catch_up(screens.anna)
    assert [box.input_value() for box in boxes.all()[:2]] == ["2100", "2200"]
    gm.send(parries()[0])
    gm.play_defaults(until=lambda _: parries())
    screens.catch_up(screens.anna)
    assert {box.input_value() for box in boxes.all()} == {""}
