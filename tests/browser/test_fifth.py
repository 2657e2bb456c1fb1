"""A pasted drake against four heroes, as their GM and four phones play it."""

import pytest
from playwright.sync_api import expect

from rules.initiative.fifth.reading import blocks
from tests.browser.axe import assert_accessible
from tests.browser.scenes import LAPTOP, PHONE
from tests.browser.screens import asked, button_of, choose, count_taps, open_tool, use_own_dice
from tests.cast import Group
from tests.rules.initiative.lair import DRAKE, PRIEST, ROGUE

HEROES = {"Vex": ROGUE, "Sela": PRIEST, "Kit": ROGUE, "Odo": PRIEST}


@pytest.fixture
def group(server):
    with server.http() as http:
        yield Group(http, names=("Anna", "Ben", "Cem", "Dana"))


def row_of(page, name):
    return page.locator(".place").filter(has=page.get_by_text(name, exact=True)).locator("button")


def action(page, name):
    return page.locator("#focus button.action").filter(has=page.get_by_text(name, exact=True))


def paste(page, box, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.focus()
    page.keyboard.press("Control+v")


class Evening:
    def __init__(self, screens):
        self.screens, self.api = screens, screens.group.gm
        self.gm = screens.seat(self.api, LAPTOP)
        self.phones = [screens.seat(player, PHONE) for player in screens.group.players]

    def tap(self, button):
        """One that answers."""
        with button.page.expect_response("**/answer") as reply:
            button.click()
        assert reply.value.status == 204, reply.value.text()
        self.screens.catch_up(self.gm, *self.phones)

    def roll(self, phone, kind, face):
        use_own_dice(asked(phone, kind))
        asked(phone, kind).locator(".roll input").fill(str(face))
        self.tap(button_of(asked(phone, kind)))

    def now(self):
        self.screens.catch_up(self.gm, *self.phones)
        shown = self.gm.locator("#board, #focus").all_inner_texts()
        return self.api.fight()["figures"], [one["kind"] for one in self.api.required()], shown

    def step(self, play, logged):
        """Play one step, see that undo takes all of it back, and redo it."""
        before = self.now()
        play()
        expect(self.gm.locator("#log")).to_contain_text(logged)
        after = self.now()
        assert after != before
        for button, state in (("#undo", before), ("#redo", after)):
            with self.gm.expect_response(f"**/{button[1:]}"):
                self.gm.locator(button).click()
            assert self.now() == state

    def end_turn(self):
        self.tap(button_of(asked(self.gm, "end_turn")))


def test_a_pasted_drake_fights_four_heroes(screens, group):
    api = group.gm
    api.start("initiative", game="5e")
    for (name, block), player, result in zip(HEROES.items(), group.players, "9876", strict=True):
        values = {"hit_points": "90", "defence": 16, "stat_block": block, "result": result}
        api.answer("add_figures", name=name, seat=player.seat, **values)
    evening = Evening(screens)
    gm, (vex, sela, kit, _) = evening.gm, evening.phones

    form = open_tool(gm, "add_figures")
    paste(gm, form.get_by_label("Stat block", exact=True), DRAKE.replace(" plus ", "\nplus "))
    expect(form.locator(".block-read")).to_contain_text("Cinders: Dex 16 halves · 8d6 Fire")
    filled = [form.locator(f"[name='value.{name}']") for name in ("name", "hit_points", "defence")]
    assert [box.input_value() for box in filled] == ["Soot Drake", "150", "18"]
    form.locator("[name='value.result']").fill("20")
    evening.tap(button_of(form))
    evening.tap(button_of(asked(gm, "begin")))

    # The list appears once, and all that the drake can do is in view.
    expect(gm.locator("#figures")).to_be_hidden()
    expect(gm.locator("#focus .fifth-saves")).to_be_in_viewport(ratio=1)
    assert_accessible(gm)

    taps = count_taps(gm)
    row_of(gm, "Vex").click()
    expect(action(gm, "Claw")).to_contain_text("hits 70%")
    evening.tap(action(gm, "Claw"))
    assert taps() == 2
    expect(gm.locator("#log")).to_contain_text("Vex")
    expect(gm.locator(".multiattack")).to_contain_text("1 of 3 made")
    gm.locator(".aiming").get_by_label("Advantage", exact=True).check()
    expect(action(gm, "Claw")).to_contain_text("hits 91%")
    gm.locator(".aiming").get_by_label("As conditions say").check()
    gm.keyboard.press("Escape")

    def breathe():
        before = taps()
        action(gm, "Cinders").click()
        dialog = gm.locator("dialog[open]")
        for name in ("Vex", "Sela", "Kit"):
            dialog.locator("[data-field=targets] .chip").filter(has_text=name).click()
        evening.tap(button_of(dialog))
        assert taps() - before == 5

    evening.step(breathe, "uses Cinders on Vex, Sela, Kit")
    expect(action(gm, "Cinders")).to_be_disabled()
    expect(asked(vex, "save")).to_contain_text("Dex, needs 16, with 1d20+9 (70%)")
    for phone in (kit, vex, sela):
        own_taps = count_taps(phone)
        evening.tap(button_of(asked(phone, "save")))
        assert own_taps() == 1
    assert all(api.figure(name)["meters"][0]["value"] < 90 for name in ("Vex", "Sela", "Kit"))
    evening.end_turn()

    vex.evaluate("window.taps = 0")
    choose(asked(vex, "use_action"), "Bow")
    evening.tap(button_of(asked(vex, "use_action")))
    assert vex.evaluate("window.taps") == 2
    expect(vex.locator("#latest")).to_contain_text("Bow")
    evening.step(lambda: evening.tap(action(gm, "Swipe")), "Swipe")
    expect(gm.locator("#focus .aside")).to_contain_text("●●○")
    evening.tap(button_of(asked(vex, "end_turn")))

    choose(asked(sela, "use_action"), "Blessing")
    sela.locator("#panel [data-field=targets] .chip").filter(has_text="Kit").tap()
    assert_accessible(sela)
    evening.tap(button_of(asked(sela, "use_action")))
    expect(row_of(gm, "Kit")).to_contain_text("Blessing")
    api.answer("adjust", figures=[api.figure("Sela")["id"]], amount="4")
    evening.step(lambda: evening.roll(sela, "save", 2), "Sela loses concentration.")
    expect(row_of(gm, "Kit")).not_to_contain_text("Blessing")

    api.answer("set_health", "Kit", hit_points=0)
    screens.catch_up(gm, sela)
    evening.tap(button_of(asked(sela, "end_turn")))
    evening.step(lambda: evening.roll(kit, "death_save", 1), "Kit fails a death save: 2 of 3.")
    expect(row_of(vex, "Kit")).to_contain_text("dying ○○○ ✗✗○")

    evening.step(evening.end_turn, "recharge")
    assert "recharge" not in vex.locator("#log").text_content()


def test_a_player_puts_her_hero_together_from_sentences(screens, group):
    evening = screens.visit(group.gm, "evening")
    with evening.expect_navigation():
        evening.get_by_role("button", name="5E compatible").click()
    page = screens.visit(group.anna, "party/initiative", PHONE)
    page.get_by_role("button", name="New hero").tap()
    page.get_by_label("Name", exact=True).first.fill("Vex")
    lines, sentence = page.locator(".sheet-lines"), page.locator(".sheet-lines .sentence:visible")
    lines.get_by_role("button", name="Saving throws").tap()
    sentence.get_by_label("Dex").fill("+9")
    lines.get_by_role("button", name="Weapon").tap()
    sentence.get_by_label("Name").fill("Rapier")
    sentence.get_by_label("Damage type").select_option("Piercing damage")
    lines.get_by_role("button", name="Saving throws").tap()
    sentence.get_by_label("Wis").fill("-1")
    expect(page.get_by_label("Stat block", exact=True)).to_have_value(
        "Saving Throws Str +0, Dex +9, Con +0, Int +0, Wis -1, Cha +0\n"
        "Rapier. Melee Attack Roll: +5. Hit: 1d8+3 Piercing damage."
    )
    expect(page.locator(".block-read")).to_contain_text("Rapier: +5 · 1d8+3 Piercing")
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.locator("main")).to_contain_text("Rapier. Melee Attack Roll")


def test_a_number_that_the_gm_has_changed_outlasts_further_edits_of_the_block(screens, group):
    group.gm.start("initiative", game="5e")
    form = open_tool(screens.gm, "add_figures")
    block, hit_points = form.get_by_label("Stat block", exact=True), form.get_by_label("Hit points")
    block.fill(DRAKE)
    expect(hit_points).to_have_value("150")
    hit_points.fill("99")
    block.fill(DRAKE.replace("AC 18", "AC 20"))
    expect(form.get_by_label("AC", exact=True)).to_have_value("20")
    expect(hit_points).to_have_value("99")


def test_a_sentence_for_a_pasted_monster_is_no_legendary_action(screens, group):
    group.gm.start("initiative", game="5e")
    form = open_tool(screens.gm, "add_figures")
    block = form.get_by_label("Stat block", exact=True)
    block.fill(DRAKE)
    form.get_by_role("button", name="Weapon").click()
    form.locator(".sentence:visible").get_by_label("Name").fill("Horn")
    actions = blocks.read(block.input_value()).actions
    assert [one.section for one in actions if one.name == "Horn"] == ["action"]
