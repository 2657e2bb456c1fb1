"""What is too much to render on the event loop, where all tables would wait for it."""

import pytest

from combat.selectors import tables


def is_crowded(group):
    return tables.current(group.code, group.gm.version()).is_crowded


@pytest.mark.slow
def test_a_small_fight_is_a_crowd_for_as_long_as_a_long_step_is_told(group):
    group.gm.start("zones")
    sturdy = {"stamina": 999, "damage": "1", "morale": 12}
    group.gm.answer("add_figures", name="Troll", side="Hill", count=3, **sturdy)
    group.gm.answer("add_figures", name="Ogre", side="Bog", count=3, **sturdy)
    group.gm.answer("begin")
    assert not is_crowded(group)
    group.gm.answer("play_on")
    assert is_crowded(group)
    group.gm.answer("free_roll")
    assert not is_crowded(group)


def test_conditions_count_too(group):
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Orc", count=30)
    assert not is_crowded(group)
    for text in ("cursed", "blessed"):
        group.gm.answer("add_condition", "Orc 1", text=text, whole_side=True)
    assert is_crowded(group)
