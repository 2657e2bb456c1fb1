"""A screen is sent the elements that have changed, and no others."""

import re
import weakref
from unittest.mock import Mock

import pytest
from cachetools import TTLCache

from combat.auth import actors
from combat.rendering.frame import Frame
from combat.rendering.parts import new_part, swaps_between
from combat.rendering.updates import HeldRegions
from combat.selectors import tables
from combat.selectors.talk import NO_TALK
from rules.registry import RULESETS
from tests.cast import ONLY_REQUIRED
from tests.system.watching import swapped_in
from tests.web.browser import Browser

EXAMPLES = [(key, example) for key, rules in RULESETS.items() for example in rules.examples]


def card(name, health):
    return new_part(f'<p id="{name}">{health}</p>')


def box(name, *cards):
    return new_part(f'<div id="{name}">{"".join(one.stub for one in cards)}</div>', cards)


def test_only_the_element_that_changed_is_swapped():
    old = box("board", box("yard", card("orc", 9), card("elf", 7)))
    new = box("board", box("yard", card("orc", 4), card("elf", 7)))
    assert swaps_between(old, new) == '<p id="orc">4</p>'
    assert old.digest != new.digest
    assert swaps_between(new, new) == ""


def test_a_new_element_comes_whole_with_its_parent_and_the_others_as_stubs():
    old = box("yard", card("orc", 9))
    new = box("yard", card("orc", 9), card("elf", 7))
    inside = '<i data-same="orc"></i><p id="elf">7</p>'
    assert swaps_between(old, new) == f'<div id="yard">{inside}</div>'


def test_an_element_that_moves_and_changes_is_moved_first():
    old = box("board", box("yard", card("orc", 9)), box("hall"))
    new = box("board", box("yard"), box("hall", card("orc", 4)))
    assert swapped_in(swaps_between(old, new)) == ["yard", "hall", "orc"]


def test_a_group_of_a_drawing_is_sent_inside_one():
    old, new = (new_part(f'<g id="orc">{health}</g>') for health in (9, 4))
    assert swaps_between(old, new) == '<svg><g id="orc">4</g></svg>'
    assert new.stub == '<g data-same="orc"></g>'


def test_an_element_without_an_id_is_no_part():
    with pytest.raises(ValueError, match="with an id"):
        new_part('<p data-id="orc"><b id="name"></b></p>')


class Screen:
    """A person's live screen, as a socket keeps it."""

    def __init__(self, person):
        self._identify = lambda: actors.identify(person.code, person.key, "127.0.0.1", "en")
        self._held = HeldRegions(self._identify())
        self.update()

    def update(self):
        actor = self._identify()
        return self._held.update(Frame(tables.for_actor(actor), actor), NO_TALK, frozenset())


@pytest.mark.parametrize(("ruleset", "example"), EXAMPLES)
def test_a_mark_on_one_figure_sends_no_other(group, ruleset, example):
    group.gm.start(ruleset, example)
    group.gm.play_defaults(8)
    anna = Screen(group.anna)
    marked, *others = [one for one in group.anna.encounter()["figures"] if not one["player"]]
    group.gm.answer("add_condition", marked["name"], text="dazzled")
    update = anna.update()
    drawn = set(re.findall(r'data-figure="(\w+)"', update))
    assert "dazzled" in update
    assert marked["id"] in drawn
    assert others
    assert not drawn & {one["id"] for one in others}
    assert anna.update() == ""


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "example"), EXAMPLES)
def test_no_id_is_twice_on_a_page_since_swaps_go_by_it(group, ruleset, example):
    group.gm.start(ruleset, example)
    gm, anna = Browser(group.gm), Browser(group.anna)
    for _ in range(12):
        for page in (gm.read(), anna.read(), gm.read("screen")):
            ids = re.findall(r'\sid="([^"]+)"', page)
            assert [one for one in ids if ids.count(one) > 1] == []
            assert "data-same" not in page
        group.gm.play_defaults(3)


@pytest.mark.parametrize(("ruleset", "example"), EXAMPLES)
def test_all_players_get_the_same_figures_and_news_without_a_key_to_any_prompt(
    group, ruleset, example
):
    group.gm.start(ruleset, example)
    group.gm.play_defaults(8)
    handles = [prompt["token"][:12] for prompt in group.gm.encounter()["prompts"]]
    for name in ("mine", "latest"):
        annas, bens = (Browser(player).region(name) for player in group.players)
        assert annas == bens
        assert all(player.seat in annas for player in group.players)
        assert not any(handle in annas for handle in handles)


def test_an_idle_table_leaves_the_memory_and_comes_back_the_same(toy, monkeypatch):
    clock = Mock(return_value=0)
    monkeypatch.setattr(tables, "_cache", TTLCache(1, tables._cache.ttl, timer=clock))
    anna, before = Screen(toy.anna), toy.gm.state()
    tables.forget_idle()
    state = weakref.ref(tables.cached(toy.code, 0))
    clock.return_value = tables.IDLE_SECONDS
    tables.forget_idle()
    assert state() is None
    assert tables.cached(toy.code, 0) is None
    assert (anna.update(), toy.gm.state()) == ("", before)


def test_a_program_can_ask_for_the_required_prompts_alone(toy):
    for person in (toy.gm, toy.anna):
        expected = person.state()
        assert person.state("?prompts=all") == expected
        prompts = expected["encounter"]["prompts"]
        expected["encounter"]["prompts"] = [one for one in prompts if one["required"]]
        assert expected["encounter"]["prompts"] != prompts
        assert person.state(ONLY_REQUIRED) == expected
    assert toy.gm.get("?prompts=some").status == 422
