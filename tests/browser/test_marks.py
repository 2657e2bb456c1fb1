"""The marks that a step leaves on the board, and its caption on the shared screen."""

from playwright.sync_api import expect

from tests.browser import scenes


def test_every_target_of_a_spell_stays_marked(screens, group):
    gm = group.gm
    gm.start("zones", auto_rolls=False)
    gm.answer("add_figures", name="Mage", seat=group.anna.seat)
    gm.answer("add_figures", name="Orc", count=5, stamina=30)
    gm.answer("add_ability", "Mage", name="Fireball", targets="area", health="-9", check="halves")
    gm.answer("begin")
    gm.answer("use_ability", "Mage")
    checks = [field["name"] for field in gm.prompt("ability_check")["fields"]]
    gm.answer("ability_check", **dict(zip(checks, [2, 2, 2, 12, 12], strict=True)))

    television = screens.shared_screen(group.anna, scenes.SMALL_TELEVISION)
    for page in (screens.gm, screens.anna, television):
        expect(page.locator("#overlay .hit text")).to_have_text(["−9", "−9", "−9", "−4", "−4"])
    caption = television.locator(".outcome")
    expect(caption).to_contain_text("Fireball")
    expect(caption).to_contain_text("Orc 1 to 3 take 9 damage. Orc 4 and Orc 5 take 4 damage.")
    expect(caption).to_be_in_viewport(ratio=1)


CROSSED_NAMES = """() => {
    const points = [...document.querySelectorAll("#overlay path")].flatMap((path) =>
        Array.from({ length: Math.floor(path.getTotalLength()) }, (_, along) =>
            path.getPointAtLength(along).matrixTransform(path.getScreenCTM())));
    return [...document.querySelectorAll(".board .piece > b bdi, .board .left")].filter((name) => {
        const { left, right, top, bottom } = name.getBoundingClientRect();
        return points.some(({ x, y }) => left < x && x < right && top < y && y < bottom);
    }).map((name) => name.textContent);
}"""


def test_an_arrow_begins_beyond_the_name_of_its_figure(screens, group):
    group.gm.start("melee")
    group.gm.answer("add_figures", name="Knight", seat=group.anna.seat)
    group.gm.answer("add_figures", name="Squire", seat=group.ben.seat)
    group.gm.answer("add_figures", name="Mercenary", count=4)
    group.gm.answer("begin")
    expect(screens.gm.locator("#overlay .planned")).to_have_count(4)
    assert screens.gm.evaluate(CROSSED_NAMES) == []


def test_an_arrow_on_a_television_begins_beyond_what_its_figure_has_left(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.answer("spread")
    television = screens.shared_screen(group.gm)
    arrows = 0
    for _ in range(6):
        group.gm.play_defaults(1)
        screens.catch_up(television)
        arrows += television.locator("#overlay path").count()
        assert television.evaluate(CROSSED_NAMES) == []
    assert arrows
