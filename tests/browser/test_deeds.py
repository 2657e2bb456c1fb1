"""Verb, then target: four abilities against eight foes, in German on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.screens import asked, button_of, count_taps
from tests.browser.test_geometry import Screen


@pytest.fixture
def phone(screens, group):
    scenes.crypt(group)
    return Screen(screens, "anna", scenes.SMALL_PHONE, "de")


def tile(page, name):
    return page.locator(".deeds > .chip", has=page.get_by_text(name, exact=True))


def targets_of(page, verb):
    return page.locator(f'.targets[data-of="{verb}"]')


def test_six_deeds_at_most_show_with_the_urgent_one_first_and_all_stays_in_view(phone, group):
    page, fight = phone.page, group.gm.fight()
    names = page.locator(".deeds > .chip b").all_inner_texts()
    assert names[0] == "Sterbende versorgen"
    assert len(names) <= 6
    for deed in page.locator(".deeds > *").all():
        expect(deed).to_be_in_viewport(ratio=1)
    assert phone.problems(fight) == []
    for verb in page.locator("[data-verb]").all():
        verb.click()
        for target in page.locator(".targets.open .chip").all():
            expect(target).to_be_in_viewport(ratio=1)
        assert phone.problems(fight) == []
        page.locator("[data-back]").click()


def test_the_default_is_one_tap(screens, phone, group):
    taps = count_taps(phone.page)
    screens.submit(asked(phone.page))
    assert (taps(), group.gm.figure("Skelett 8")["hits_taken"]) == (1, 1)


def test_any_deed_on_any_target_takes_two_taps_and_the_button(phone, group):
    """What the form would send after the two taps is held against all that the rules offer."""
    page = phone.page
    fields = {field["name"]: field for field in group.anna.required()[0]["fields"]}
    wanted = set()
    for choice in fields["action"]["choices"]:
        aims = [fields[name] for name in choice["shows"] if fields.get(name, {}).get("docked")]
        targets = [one["value"] for aim in aims for one in aim["choices"]] or [None]
        wanted |= {(choice["value"], target) for target in targets}
    assert len(wanted) > 60

    reached = page.evaluate(
        """() => {
            const form = document.querySelector("#panel form");
            const shown = (selector) => [...form.querySelectorAll(selector)].filter(
                (one) => one.checkVisibility() && !one.closest(".targets:has(:checked):not(.open)")
            );
            const reached = [];
            const note = () => {
                const [deed, , target] = new FormData(form).get("value.action").split("@");
                const picks = [...form.querySelectorAll("[name^=list]:checked:enabled")];
                reached.push([deed, target ?? picks[0]?.value ?? null]);
            };
            const reset = () => {
                for (const box of form.querySelectorAll("[name^=list]:checked")) box.click();
                shown("[data-back]")[0]?.click();
                form.querySelector("details").open = false;
            };
            for (const first of shown(".deeds > button, .deeds > .chip input, summary")) {
                first.click();
                note();
                for (const second of shown(".chip input")) {
                    reset();
                    first.click();
                    second.click();
                    note();
                }
                reset();
            }
            return reached;
        }"""
    )
    assert wanted - {tuple(one) for one in reached} == set()


def test_a_rare_deed_on_one_target_is_three_taps(screens, phone, group):
    page = phone.page
    taps = count_taps(page)
    page.get_by_text("Mehr zur Wahl").click()
    targets_of(page, "Schlaf").locator(".chip", has_text="Skelett 7").click()
    screens.submit(asked(page))
    assert taps() == 3
    assert "Mirabella uses Schlaf on Skelett 7." in [one["text"] for one in group.gm.fight()["log"]]


def test_a_tapped_piece_becomes_the_target_of_the_chosen_deed_and_shows_its_own_chance(
    screens, phone, group
):
    page = phone.page
    group.gm.answer("edit_figure", "Skelett 5", armour=3, save=3)
    screens.catch_up(page)
    piece = page.locator(f'.board [data-figure="{group.gm.figure("Skelett 5")["id"]}"]')
    picked = page.locator(".targets.open .chip:has(:checked)")
    for verb, chance in ("Angreifen", "trifft zu 28%"), ("Magisches Geschoss", "widersteht 83%"):
        tile(page, verb).click()
        piece.click()
        expect(picked).to_contain_text("Skelett 5")
        expect(picked).to_contain_text(chance)
        expect(button_of(asked(page))).to_contain_text("Skelett 5")
        if verb == "Angreifen":
            page.locator("[data-back]").click()
    screens.submit(asked(page))
    log = [line["text"] for line in group.gm.fight()["log"]]
    assert "Mirabella uses Magisches Geschoss on Skelett 5." in log


def test_a_refusal_keeps_the_deed_its_target_and_the_typed_dice(phone):
    page, form = phone.page, asked(phone.page)
    tile(page, "Angreifen").click()
    targets_of(page, "Angreifen").locator(".chip", has_text="Skelett 3").click()
    form.locator("[data-own-dice]").click()
    form.locator('[name="value.roll"]').fill("13")
    button_of(form).click()
    expect(form.locator(".alert")).to_contain_text("13")
    expect(form.locator('[name="value.roll"]')).to_have_value("13")
    expect(button_of(form)).to_contain_text("Skelett 3")


def test_it_works_by_keyboard(screens, phone, group):
    page = phone.page
    tile(page, "Angreifen").focus()
    for key in ("Enter", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(button_of(asked(page))).to_contain_text("Skelett 3")
    with page.expect_response("**/answer"):
        page.keyboard.press("Enter")
    assert "Skelett 3" in group.gm.fight()["log"][-1]["text"]


def test_the_gms_form_for_one_figure_works_alike(screens, phone, group):
    gm = screens.seat(group.gm, scenes.LAPTOP)
    gm.locator("#panel .folded button").last.click()
    form = gm.locator("dialog[open] form")
    form.locator('[data-verb="Attack"]').click()
    form.locator(".targets.open .chip", has_text="Skelett 2").click()
    screens.submit(form)
    assert "Skelett 2" in group.gm.fight()["log"][-1]["text"]
