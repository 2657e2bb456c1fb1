"""Foes from the library and from a file are on one side with those that are there."""

import pytest

from combat.models import Entry
from tests.web.browser import Browser
from tests.web.test_rosters import take_in


def sides(group):
    return {one["name"]: one["side"] for one in group.gm.fight()["figures"]}


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_library_figure_with_a_side_takes_in_the_foes_that_have_none(group, language):
    gm = Browser(group.gm, HTTP_ACCEPT_LANGUAGE=language)
    gm.submit("library/zones/new", {"value.name": "Troll", "value.side": "Wald"})
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Wolf")
    gm.submit("pick", {"item": Entry.objects.get().ident})
    assert sides(group) == {"Wolf": "Wald", "Troll": "Wald"}


@pytest.mark.parametrize("rows", ["Wolf;4;\nTroll;9;Wald", "Troll;9;Wald\nWolf;4;"])
def test_so_does_a_row_of_a_file_wherever_it_stands(group, rows):
    group.gm.start("zones")
    take_in(Browser(group.gm), f"Name;Ausdauer;Seite\n{rows}", bring="on")
    assert sides(group) == {"Wolf": "Wald", "Troll": "Wald"}
