"""The geometry of the drawings, and what they say of the fight."""

from itertools import combinations
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.grouping import form_groups, take_places
from rules.groups.drawing import Fighter, draw, initials, sum_line
from rules.melee.display import position_drawing
from rules.melee.mechanics.positions import FEWEST
from rules.testing.table import ANNA
from tests.properties import seeded
from tests.rules.melee.field import HIT, three_groups

TOKEN = 30


def fighters(count):
    return [Fighter(str(number), f"Orc {number}", 1) for number in range(count)]


def assert_apart_and_inside(tokens, box):
    left, top, width, height = box
    spots = [(one.x, one.y) for one in tokens]
    assert all(dist(*two) >= TOKEN for two in combinations(spots, 2))
    assert all(left + 15 <= x <= left + width - 15 for x, _ in spots)
    assert all(top + 15 <= y <= top + height - 15 for _, y in spots)


@seeded(100)
@pytest.mark.parametrize("compact", [False, True])
@given(st.lists(st.integers(0, 3000), min_size=1, max_size=40), st.integers(0, 9000), st.booleans())
def test_no_two_tokens_of_an_engagement_overlap(compact, results, against, attacking):
    groups = form_groups(results, against)
    places = take_places(groups, ["polearm"] * len(results))
    behind = range(2, len(groups)) if attacking else ()
    drawing = draw(
        Fighter("t", "Trantor", 0),
        fighters(len(results)),
        groups,
        places,
        behind=behind,
        compact=compact,
    )
    tokens = [one for group in drawing.groups for one in group.members]
    assert_apart_and_inside([drawing.lone, *tokens], drawing.box)
    assert all((one.y > 0) for group in drawing.groups if group.behind for one in group.members)


@pytest.mark.parametrize("kind", ["circle", "confined_front"])
@pytest.mark.parametrize(("more", "sheltered"), [(0, 0), (0, 9), (7, 3), (30, 20)])
def test_no_two_tokens_of_a_position_overlap(kind, more, sheltered):
    drawing = position_drawing.draw(kind, fighters(FEWEST[kind] + more), fighters(sheltered))
    assert_apart_and_inside(drawing.pieces, drawing.box)


def test_a_group_that_is_left_over_does_not_claim_to_be_above():
    assert (sum_line([1200, 1200], 2400), sum_line([5], 4)) == (
        "1200 + 1200 = 2400 ≤ 2400",
        "5 > 4",
    )


def test_a_token_shows_the_initials_and_the_number():
    assert [initials(name) for name in ("Orc 12", "Trantor", "Orc B", "")] == [
        "O12",
        "Tr",
        "OB",
        "?",
    ]


def test_arrows_follow_the_blow_under_way_and_then_the_group_that_is_due():
    def arrows():
        groups = field.view(ANNA)["board"]["engagements"][0]["drawing"]["groups"]
        return [bool(group["arrow"]) for group in groups]

    field = three_groups("Heroes")
    field.answer("face_groups", groups=["1", "2"])
    field.strike("Trantor", 1)
    assert arrows() == [True, False, True]
    field.type("blows", {3: HIT, 4: HIT})
    field.type("parry", {"Trantor": HIT})
    assert arrows() == [False, True, True]
