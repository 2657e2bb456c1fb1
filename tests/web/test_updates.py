"""A screen is sent the elements that have changed, and no others."""

import pytest

from combat.rendering.parts import new_part, swaps_between
from tests.system.watching import swapped_in


def card(name, health):
    return new_part(f'<p id="{name}">{health}</p>')


def box(name, *cards):
    return new_part(f'<div id="{name}">{"".join(one.stub for one in cards)}</div>', cards)


def test_only_the_element_that_changed_is_swapped():
    old = box("board", box("yard", card("orc", 9), card("elf", 7)))
    new = box("board", box("yard", card("orc", 4), card("elf", 7)))
    assert swaps_between(old, new) == '<p hx-swap-oob="morph" id="orc">4</p>'
    assert old.digest != new.digest
    assert swaps_between(new, new) == ""


def test_a_new_element_comes_whole_with_its_parent_and_the_others_as_stubs():
    old = box("yard", card("orc", 9))
    new = box("yard", card("orc", 9), card("elf", 7))
    inside = '<i data-same="orc"></i><p id="elf">7</p>'
    assert swaps_between(old, new) == f'<div hx-swap-oob="morph" id="yard">{inside}</div>'


def test_an_element_that_moves_and_changes_is_moved_first():
    old = box("board", box("yard", card("orc", 9)), box("hall"))
    new = box("board", box("yard"), box("hall", card("orc", 4)))
    assert swapped_in(swaps_between(old, new)) == ["yard", "hall", "orc"]


def test_a_group_of_a_drawing_is_sent_inside_one():
    old, new = (new_part(f'<g id="orc">{health}</g>') for health in (9, 4))
    assert swaps_between(old, new) == '<svg><g hx-swap-oob="morph" id="orc">4</g></svg>'
    assert new.stub == '<g data-same="orc"></g>'


def test_an_element_without_an_id_is_no_part():
    with pytest.raises(ValueError, match="with an id"):
        new_part('<p data-id="orc"><b id="name"></b></p>')
