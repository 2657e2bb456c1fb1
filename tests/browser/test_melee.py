import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    PHONE,
    asked,
    button_of,
    choose,
    count_taps,
    question,
    use_own_dice,
)

ORCS = [f"Orc {number}" for number in range(1, 6)]


def engagement(page, name):
    lone = page.locator(".lone title", has_text=name)
    return page.locator("#drawing .engagement").filter(has=lone)


def type_results(screens, page, kind, results, *, unlikely=()):
    """Into the page's first question of this kind, each in the box with its name.

    The form asks about each `unlikely` one, which that figure's dice cannot give.
    """
    screens.catch_up(page)
    form = question(page, kind)
    use_own_dice(form)
    for name, total in results.items():
        form.get_by_label(name).fill(str(total))
    for name in unlikely:
        button_of(form).click()
        expect(form.get_by_role("alert")).to_contain_text(f"Really {results[name]}?")
        expect(form.get_by_label(name)).to_be_focused()
    screens.submit(form)


def test_the_example_of_the_source_gives_two_groups_on_all_three_screens(screens, group):
    group.gm.start("melee", "five-orcs", auto_rolls=False)
    gm, anna, _ = screens.everyone
    spread = asked(gm, "spread")
    for orc in ORCS[3:]:
        row = spread.locator(".pair").filter(has_text=orc)
        row.locator("summary").click()
        row.locator(".chip", has_text="Trantor").click()
    screens.submit(spread)

    results = dict(zip(ORCS, (1700, 1300, 1100, 1100, 1000), strict=True))
    type_results(screens, gm, "formation", results, unlikely=["Orc 5"])
    type_results(screens, anna, "formation", {"Trantor": 2400})

    for page in screens.everyone:
        fight = engagement(page, "Trantor")
        expect(fight.locator("[data-group]")).to_have_count(2)
        expect(fight.locator("[data-group='1'] [data-figure] title")).to_have_text(ORCS[:2])
        expect(fight.locator("[data-group='2'] [data-figure] title")).to_have_text(ORCS[2:])
        expect(fight).to_contain_text("1700 + 1300 = 3000 > 2400 → group 1")
        expect(fight).to_contain_text("1100 + 1100 + 1000 = 3200 > 2400 → group 2")


def test_five_orcs_is_played_to_its_end_on_three_screens(screens, group):
    group.gm.start("melee", "five-orcs")
    screens.play_to_the_end()
    for page in screens.everyone:
        expect(page.locator(".summary")).to_be_visible()


def test_trantor_and_gloron_gain_the_initiative_and_go_back_to_back(screens, group):
    group.gm.start("melee", "five-orcs", auto_rolls=False)
    gm, anna, ben = screens.everyone
    heroes = ((anna, "Trantor"), (ben, "Gloron"))

    def each_faces_one_group():
        for orcs in (ORCS[:3], ORCS[3:]):
            type_results(screens, gm, "formation", dict.fromkeys(orcs, 700), unlikely=orcs)
        for page, hero in heroes:
            type_results(screens, page, "formation", {hero: 2500})

    screens.submit(asked(gm, "spread"))
    each_faces_one_group()
    for orcs in (ORCS[:2], ORCS[3:]):
        type_results(screens, gm, "blows", dict.fromkeys(orcs, 1300))
    type_results(screens, anna, "parry", dict.fromkeys(ORCS[:2], 1800))
    type_results(screens, ben, "parry", dict.fromkeys(ORCS[3:], 1800))
    each_faces_one_group()
    for page in screens.everyone:
        for _, hero in heroes:
            expect(engagement(page, hero)).to_contain_text(f"{hero} attacks")
            expect(engagement(page, hero)).to_contain_text(f"at most 4 can reach {hero}")

    attack = asked(anna, "attack")
    choose(attack, "Back to back")
    screens.submit(attack)
    screens.submit(asked(ben, "join_position"))
    for page, hero in heroes:
        type_results(screens, page, "position_check", {hero: 1500})

    for page in screens.everyone:
        for _, hero in heroes:
            expect(engagement(page, hero)).to_contain_text("Back to back · at most 3 can reach")


@pytest.mark.parametrize("more_orcs", [0, 25])
def test_a_second_costs_a_player_two_taps_and_the_gm_one_at_most(screens, group, more_orcs):
    # The server rolls. The numbers only see to it that nobody falls and no series ends.
    group.gm.start("melee", "five-orcs", hit_threshold=0, break_margin=99_999)
    if more_orcs:
        group.gm.answer("add_figures", name="Orc", count=more_orcs, attack=600)
    for hero in ("Trantor", "Gloron"):
        group.gm.answer("edit_figure", hero, formation=99_999, armour=9999, force_share=0)
    # Against weak orcs her parries can be certain, and would cost her no tap at all.
    group.anna.answer("certain_rolls")
    group.gm.answer("spread")
    group.gm.answer("set_initiative", "Gloron", initiative="lone")
    group.gm.play_defaults(until=lambda encounter: encounter["clock"] == "Second 2")
    gm, anna, ben = screens.everyone
    taps = [count_taps(page) for page in screens.everyone]

    screens.submit(asked(gm))
    screens.submit(asked(anna, "parry"))
    screens.catch_up(ben)
    last = engagement(ben, "Gloron").locator("[data-group] [data-figure]").last
    target = last.locator("title").text_content()
    last.click()
    screens.submit(asked(ben, "attack"))

    assert group.gm.fight()["clock"] == "Second 3"
    expect(engagement(gm, "Gloron")).to_contain_text(f"Gloron → {target}")
    assert [count() for count in taps] == [1, 1, 2]


def test_ten_in_a_circle_against_thirty_fit_the_narrowest_phone(screens, group):
    gm = group.gm
    gm.start("melee", "five-orcs")
    gm.answer("add_figures", name="Knight", count=9, side="Heroes")
    gm.answer("add_figures", name="Orc", count=25, side="Foes")
    *circle, inside = [one["id"] for one in gm.fight()["figures"] if one["side"] == "Heroes"]
    gm.answer("set_position", position="circle", members=circle, sheltered=[inside])
    gm.play_defaults(3)

    page = screens.seat(group.ben, PHONE | {"viewport": {"width": 320, "height": 640}})
    expect(page.locator("#drawing .position [data-figure]")).to_have_count(11)
    expect(page.locator("#drawing .engagement[data-limit='2']")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    cards = page.locator("#drawing article").all()
    assert (
        "Gloron" in min(cards, key=lambda card: card.bounding_box()["x"]).locator("h3").inner_text()
    )
    own = page.locator("#drawing .engagement[data-mine] .man").all()
    assert min(one.bounding_box()["width"] for one in own) >= 24


def test_back_to_back_shows_the_position_and_the_groups_at_an_open_back(screens, group):
    group.gm.start("melee", "back-to-back", auto_rolls=False)
    group.gm.answer("spread")
    group.gm.answer("set_initiative", "Trantor", initiative="lone")
    gm, anna, _ = screens.everyone
    type_results(screens, anna, "formation", {"Trantor": 500}, unlikely=["Trantor"])
    type_results(screens, gm, "formation", dict.fromkeys(ORCS[:4], 1000))

    for page in screens.everyone:
        expect(engagement(page, "Trantor")).to_contain_text("Back to back · at most 3 can reach")
        expect(engagement(page, "Trantor")).to_contain_text("from behind: no parry")
