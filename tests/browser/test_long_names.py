"""Long names and wide initials stay readable, and inside whatever holds them."""

from tests.browser.screens import asked, button_of, choose

SMALL_LAPTOP = {"viewport": {"width": 1280, "height": 800}}
ONE_LONG_WORD = "Waldrand" * 7 + "pfad"

_OVERFLOWING = """all => all
    .filter(one => one.scrollWidth > one.clientWidth + 1)
    .map(one => one.textContent)"""
_WORDS_START_INSIDE = """one => {
    const words = document.createRange();
    words.selectNodeContents(one);
    return words.getBoundingClientRect().left >= one.getBoundingClientRect().left;
}"""


def overflowing(page, selector):
    assert page.locator(selector).count()
    return page.locator(selector).evaluate_all(_OVERFLOWING)


def test_initials_keep_clear_of_names_and_the_dashboard_cuts_no_name(screens, group):
    group.gm.start("initiative")
    group.gm.answer("add_figures", name="Mirabel Wolkenwandler", seat="s1", result=20)
    group.gm.answer("add_figures", name="Hobgoblin warlord", count=2, result=10, hit_points="120")
    group.gm.answer("add_figures", name="Goblin skirmisher", count=27, result=5)
    group.gm.answer("begin")
    gm = screens.seat(group.gm, SMALL_LAPTOP)
    assert overflowing(gm, "#strip .mini, #figures .mini, #log .mini") == []
    assert overflowing(screens.anna, "#strip .mini, #mine .mini") == []
    assert overflowing(gm, "#figures .figure, #board bdi") == []


def test_a_zone_whose_name_is_one_long_word_fits_the_board_and_the_buttons(screens, group):
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Mira", seat="s1")
    group.gm.answer("add_figures", name="Rat")
    group.gm.answer("add_zone", name=ONE_LONG_WORD)
    group.gm.answer("begin", first="s1")
    anna, gm = screens.anna, screens.seat(group.gm, SMALL_LAPTOP)
    choose(asked(anna), f"Go to {ONE_LONG_WORD}")
    assert ONE_LONG_WORD in button_of(asked(anna)).inner_text()
    assert overflowing(anna, "html, #panel button") == []
    assert gm.locator(".heading button", has_text=ONE_LONG_WORD).evaluate(_WORDS_START_INSIDE)
