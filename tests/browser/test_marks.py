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


POINTS_OF_THE_ARROWS = """() => [...document.querySelectorAll("#overlay path")].flatMap((path) =>
    Array.from({ length: Math.floor(path.getTotalLength()) }, (_, along) =>
        path.getPointAtLength(along).matrixTransform(path.getScreenCTM())))"""
NAMES = """(points) => {
    return [...document.querySelectorAll(".board .piece > b bdi, .board .left")].filter((name) => {
        const { left, right, top, bottom } = name.getBoundingClientRect();
        return points.some(({ x, y }) => left < x && x < right && top < y && y < bottom);
    }).map((name) => name.textContent);
}"""
DISCS = """(points) => {
    return [...document.querySelectorAll(".board .piece .plate")].filter((disc) => {
        const { x, y, width } = disc.getBoundingClientRect();
        const radius = width / 2;
        return points.some((at) => Math.hypot(at.x - x - radius, at.y - y - radius) < radius);
    }).map((disc) => disc.closest(".piece").title);
}"""


def crossed(page, among):
    return page.evaluate(f"({among})(({POINTS_OF_THE_ARROWS})())")


def test_an_arrow_begins_beyond_the_name_of_its_figure(screens, group):
    group.gm.start("melee")
    group.gm.answer("add_figures", name="Knight", seat=group.anna.seat)
    group.gm.answer("add_figures", name="Squire", seat=group.ben.seat)
    group.gm.answer("add_figures", name="Mercenary", count=4)
    group.gm.answer("begin")
    expect(screens.gm.locator("#overlay .planned")).to_have_count(4)
    assert crossed(screens.gm, NAMES) == []


def test_in_a_single_zone_the_sides_face_each_other_and_no_arrow_crosses_a_figure(screens, group):
    gm = group.gm
    gm.start("zones")
    gm.answer("add_figures", name="Hedda", seat=group.anna.seat, stamina=200)
    gm.answer("add_figures", name="Rurik", seat=group.ben.seat, stamina=200)
    gm.answer("add_figures", name="Hound", count=3, stamina=200)
    gm.answer("begin")
    pages = screens.everyone
    arrows = 0
    for _ in range(6):
        gm.play_defaults(1)
        screens.catch_up()
        arrows += screens.gm.locator("#overlay path").count()
        assert [crossed(page, DISCS) for page in pages] == [[], [], []]
    assert arrows > 4


def test_an_arrow_on_a_television_begins_beyond_what_its_figure_has_left(screens, group):
    group.gm.start("melee", "five-orcs")
    group.gm.answer("spread")
    television = screens.shared_screen(group.gm)
    arrows = 0
    for _ in range(6):
        group.gm.play_defaults(1)
        screens.catch_up(television)
        arrows += television.locator("#overlay path").count()
        assert crossed(television, NAMES) == []
    assert arrows
