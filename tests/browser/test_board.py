"""Pointing at the board, selecting and dragging, and what a step looks like."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.screens import LAPTOP, PHONE, asked, button_of, choose, count_taps, line_of
from tests.browser.test_zones import attack, goblins_against_a_knight, piece, zone


def middle(locator, x=0.5, y=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * x, box["y"] + box["height"] * y


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def health(group, *names):
    return [group.gm.figure(name)["meters"][0]["value"] for name in names]


@pytest.fixture
def shrine(group):
    """The example, waiting for Anna, so that no question of the GM's takes a click."""
    group.gm.start("zones", "high-priest")
    group.gm.answer("set_order", first=group.anna.seat, active=group.anna.seat)
    return group


def test_selected_figures_are_harmed_hidden_and_given_a_condition_from_the_bar(screens, shrine):
    gm = screens.gm
    bar = gm.locator("#selection")
    piece(gm, "Goblin 1").click()
    line_of(gm, "Goblin 2").click(modifiers=["Shift"])
    expect(bar.locator("output")).to_have_text("Goblin 1, Goblin 2")
    bar.get_by_label("Harm or heal").fill("3")
    gm.keyboard.press("Enter")
    expect(line_of(gm, "Goblin 2")).to_contain_text("1/4")
    assert health(shrine, "Goblin 1", "Goblin 2", "Goblin 3") == [1, 1, 4]
    expect(bar).to_be_hidden()

    drag(gm, middle(zone(gm, "Bank"), 0.03, 0.1), middle(zone(gm, "Bank"), 0.97, 0.98))
    expect(gm.locator("#figures [data-selected]")).to_have_count(5)
    bar.locator("[data-kind=add_condition]").click()
    gm.locator("#dialog [name='value.text']").fill("wet")
    screens.submit(gm.locator("#dialog form"))
    expect(gm.locator("#figures .mark", has_text="wet")).to_have_count(5)

    for label, seen in (("Hide", 0), ("Reveal", 1)):
        piece(gm, "Goblin archer").click()
        bar.get_by_role("button", name=label).click()
        expect(piece(screens.anna, "Goblin archer")).to_have_count(seen)
        expect(bar).to_be_hidden()


def test_a_piece_is_dragged_to_a_zone_and_a_zone_to_a_place(screens, shrine):
    gm, television = screens.gm, screens.seat(shrine.ben, scenes.TELEVISION)
    drag(gm, middle(piece(gm, "Ranger")), middle(zone(gm, "Ledge"), 0.1, 0.9))
    expect(piece(zone(screens.anna, "Ledge"), "Ranger")).to_be_visible()
    expect(gm.locator("#selection")).to_be_hidden()

    screens.catch_up(gm)
    name = zone(gm, "Ledge").get_by_role("button", name="Ledge", exact=True)
    drag(gm, middle(name), middle(zone(gm, "Bank"), 0.5, 0.02))
    expect(gm.locator("#undo")).to_contain_text("arranges the zones")
    expect(gm.locator("#dialog")).to_be_hidden()
    first = television.locator(".rank").first
    expect(first.locator(".zone .heading > b")).to_have_text(["Ledge", "Bank"])


def test_a_zone_and_a_border_open_with_their_present_values(screens, shrine):
    gm = screens.gm
    zone(gm, "Ledge").get_by_role("button", name="Ledge", exact=True).click()
    form = gm.locator("#dialog form")
    expect(form.get_by_label("Full cover")).to_be_checked()
    expect(form.locator("[name='value.name']")).to_have_value("Ledge")
    gm.keyboard.type("Roost")
    screens.submit(form)
    expect(zone(screens.anna, "Roost")).to_contain_text("Full cover")
    gm.get_by_role("button", name=re.compile("Bank ↔ Clearing")).click()
    expect(form.locator("[name='value.obstacle']")).to_have_value("Stream")


def test_a_fighter_is_dragged_to_another_group_and_to_another_fight(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    group.anna.answer("formation", **{group.gm.figure("Trantor")["id"]: {"total": 100}})
    gm = screens.gm
    fights = gm.locator(".engagement")
    first, second = (fights.first.locator(f"[data-group='{number}']") for number in (1, 2))
    drag(gm, middle(first.locator(".plate")), middle(second.locator(".plate")))
    expect(fights.first.locator("[data-group]")).to_have_count(2)
    screens.catch_up(gm)
    moved = first.locator("[data-figure]").first
    name = moved.locator("title").text_content()
    drag(gm, middle(moved.locator(".plate")), middle(fights.last, 0.1, 0.2))
    expect(gm.locator("#log li").first).to_contain_text(re.compile(f"{name}.*next second", re.I))


def test_the_keyboard_selects_moves_and_jumps_to_the_question(screens, shrine):
    gm = screens.gm
    line_of(gm, "Ranger").press("Shift+Enter")
    line_of(gm, "Porter 1").press("Shift+Enter")
    gm.locator("#selection [data-kind=place_figures]").press("Enter")
    form = gm.locator("#dialog form")
    form.get_by_label("Bank", exact=True).press("ArrowRight")
    button_of(form).press("Enter")
    expect(zone(gm, "Clearing").locator(".piece")).to_have_count(3)

    anna = screens.seat(shrine.anna, LAPTOP)
    for key in ("q", "Tab", "Tab", "ArrowRight"):
        anna.keyboard.press(key)
    deed = anna.locator("#panel :checked:focus").get_attribute("data-deed")
    expect(button_of(asked(anna))).to_have_text(deed)
    before = shrine.gm.state()["version"]
    with anna.expect_response("**/answer"):
        anna.keyboard.press("Enter")
    assert shrine.gm.state()["version"] == before + 1


def test_a_second_figures_question_waits_and_a_tap_goes_to_the_one_in_view(screens, group):
    goblins_against_a_knight(group, 8)
    group.gm.answer("add_figures", name="Squire", seat=group.anna.seat)
    group.gm.answer("begin", first=group.anna.seat)
    anna = screens.seat(group.anna, scenes.SMALL_PHONE)
    expect(asked(anna)).to_have_count(1)
    expect(anna.locator(".up-next")).to_have_text("After this: What does Squire do?")
    taps = count_taps(anna)
    screens.submit(asked(anna))
    assert taps() == 1
    piece(anna, "Goblin 7").click()
    expect(button_of(asked(anna))).to_have_text("Attack Goblin 7")
    asked(anna).locator("[data-back]").click()
    asked(anna).get_by_text("More options").click()
    expect(button_of(asked(anna))).to_be_in_viewport(ratio=1)
    asked(anna).get_by_text("More options").click()
    piece(anna, "Goblin 7").click()
    screens.submit(asked(anna))
    lines = [line["text"] for line in group.gm.encounter()["log"]]
    assert any(line.startswith("Squire") and "Goblin 7" in line for line in lines)


def test_a_choice_that_needs_another_asks_it_next_with_nothing_picked(screens, group):
    goblins_against_a_knight(group, 3)
    group.gm.answer("add_ability", "Knight", name="Dart", targets="several", words="It stings.")
    group.gm.answer("begin", first=group.anna.seat)
    form = asked(screens.anna)
    choose(form, "Use Dart")
    expect(form.locator("[data-field=action]")).to_be_hidden()
    expect(form.locator(".chip :checked:visible")).to_have_count(0)
    button_of(form).click()
    expect(form.get_by_role("alert")).not_to_be_empty()
    piece(screens.anna, "Goblin 2").click()
    expect(button_of(form)).to_have_text("Use Dart: Goblin 2")
    screens.submit(form)
    assert group.gm.fight()["log"][-1]["text"] == "Knight uses Dart on Goblin 2."


def test_boxes_for_real_dice_appear_on_request_and_stay(screens, shrine):
    anna = screens.anna
    box = asked(anna).locator("[name='value.roll']")
    expect(box).to_be_hidden()
    anna.get_by_role("button", name="My dice").click()
    anna.reload()
    box.fill("12")
    anna.get_by_role("button", name="My dice").click()
    expect(box).to_be_hidden()
    expect(box).to_have_value("")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_blow_draws_a_line_and_a_number_which_stay(screens, group, motion):
    goblins_against_a_knight(group, 1)
    group.gm.answer("begin", first="gm")
    anna = screens.seat(group.anna, PHONE, reduced_motion=motion)
    attack(group.gm, "Goblin", "Knight", roll={"faces": [6, 5]}, damage=4)
    expect(anna.locator("#overlay .hit:not(.fresh) text")).to_have_text("−4")
    expect(anna.locator("#latest strong")).to_have_text("Goblin hits Knight: 4 damage.")
    # Found and measured in one go, since the overlay's children are replaced at each redrawing.
    head = anna.evaluate('document.querySelector("#overlay polygon").getBoundingClientRect()')
    target = piece(anna, "Knight").locator(".plate").bounding_box()
    assert abs(head["x"] - target["x"]) < 2 * target["width"]
    anna.reload()
    expect(anna.locator("#overlay text")).to_have_text("−4")


def test_a_step_of_many_blows_plays_in_sequence_until_any_tap(screens, group):
    goblins_against_a_knight(group, 8)
    group.gm.answer("begin", first="gm")
    anna = screens.seat(group.anna, PHONE, reduced_motion="no-preference")
    # The sequence stands still at its first blow, however fast this machine is.
    anna.evaluate(
        """() => {
            const wait = setTimeout;
            const isPlaying = () => document.querySelector(".fresh");
            window.setTimeout = (then, ms) => wait(then, isPlaying() ? 1e6 : ms);
        }"""
    )
    group.gm.answer("order_many")
    expect(anna.locator("#overlay .fresh")).to_have_count(1)
    piece(anna, "Goblin 3").click()
    expect(anna.locator("#overlay .fresh")).to_have_count(0)
    expect(button_of(asked(anna))).to_have_text("Attack Goblin 3")


@pytest.mark.parametrize(("motion", "slides"), [("reduce", False), ("no-preference", True)])
def test_a_piece_that_moves_slides(screens, shrine, motion, slides):
    anna = screens.seat(shrine.anna, PHONE, reduced_motion=motion)
    anna.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.slid = [];
            Element.prototype.animate = function (...how) {
                slid.push(this.title);
                return animate.apply(this, how);
            };
        }"""
    )
    ledge = shrine.gm.prompt("place_figures")["fields"][1]["choices"][2]["value"]
    shrine.gm.answer("place_figures", figures=[shrine.gm.figure("Ranger")["id"]], zone=ledge)
    screens.catch_up(anna)
    assert ("Ranger" in anna.evaluate("slid")) == slides


def test_a_lost_leg_is_the_first_thing_that_its_player_reads(screens, group):
    goblins_against_a_knight(group, 6)
    gm = group.gm
    gm.answer("edit_figure", "Knight", stamina=1)
    gm.answer("add_figures", name="Squire", seat=group.ben.seat, stamina=99)
    gm.answer("set_health", "Knight", death_dice=1)
    gm.answer("begin", first="gm")
    attack(gm, "Goblin 1", "Knight", roll=12, damage=4)
    (dice, *_) = gm.prompt("death_roll")["fields"]
    gm.answer("death_roll", **{dice["name"]: 9})
    gm.play_defaults(until=lambda _: gm.required()[0]["kind"] == "order_many")
    gm.answer("order_many", order=f"attack:{gm.figure('Squire')['id']}")
    anna = screens.seat(group.anna, scenes.SMALL_PHONE)
    first = anna.locator("#latest button > *").first
    expect(first).to_contain_text("Knight is maimed")
    expect(first).to_be_in_viewport(ratio=1)
    expect(anna.locator("#mine")).to_contain_text("maimed")
    expect(piece(anna, "Knight")).to_have_class(re.compile("fallen"))


def test_labels_of_crossing_borders_and_a_name_of_60_letters_cover_nothing(screens, group):
    gm = group.gm
    gm.start("zones")
    for name in "BCD":
        gm.answer("add_zone", name=name)
    a, b, c, d = (choice["value"] for choice in gm.prompt("set_border")["fields"][0]["choices"])
    gm.answer("place_area", area=b, side="below", beside=a)
    gm.answer("place_area", area=c, side="right", beside=a)
    gm.answer("place_area", area=d, side="below", beside=c)
    gm.answer("set_border", start=a, end=d, obstacle="Palisade", check=True)
    gm.answer("set_border", start=b, end=c, obstacle="Thorn hedge", actions=2)
    gm.answer("add_figures", name="W" * 60, seat=group.anna.seat, zone=a)
    gm.answer("add_figures", name="Orc", zone=a)
    gm.answer("begin", first=group.anna.seat)
    for page in (screens.gm, screens.seat(group.anna, scenes.SMALL_PHONE)):
        boxes = [one.bounding_box() for one in page.locator(".gap .hard, .zone").all()]
        assert len(boxes) == 6
        for position, one in enumerate(boxes):
            assert not any(overlap(one, other) for other in boxes[:position])
        expect(page.locator(".lines .hard")).to_have_count(2)
        expect(piece(page, "Orc")).to_be_in_viewport(ratio=1)
    expect(button_of(asked(page))).to_be_in_viewport(ratio=1)
    expect(page.locator("#mine .value")).to_be_in_viewport(ratio=1)


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_who_faces_whom_is_drawn_and_set_by_dragging(screens, group):
    group.gm.start("melee", "five-orcs")
    gm = screens.gm
    expect(gm.locator("#overlay .planned")).to_have_count(5)
    board = gm.locator("#drawing")
    drag(gm, middle(piece(board, "Orc 1")), middle(piece(board, "Gloron")))
    screens.submit(asked(gm, "spread"))
    expect(gm.locator(".engagement", has_text="Gloron")).to_contain_text("Orc 1")
