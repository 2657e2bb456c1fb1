"""A rule set whose board fails is left out at the start. If it fails later, the GM can get away."""

import pytest

from combat.selectors import tables
from combat.site import rulesets
from rules.registry import RULESETS
from tests.rules.toy import TOY
from tests.web.browser import Browser


@pytest.mark.parametrize("board", [{"thrown": []}, {"misspelt": []}])
def test_one_whose_board_cannot_be_drawn_is_named_and_left_out(monkeypatch, caplog, board):
    monkeypatch.setitem(RULESETS, "toy", TOY)
    monkeypatch.setattr(TOY, "board", lambda fight, viewer: board)
    rulesets.leave_out_broken()
    is_sound = "thrown" in board
    assert ("toy" in RULESETS) == is_sound
    assert ("“toy” of the package tests is left out" in caplog.text) != is_sound
    assert ("board.html, line 2" in caplog.text) != is_sound


@pytest.mark.django_db
def test_a_fight_that_cannot_be_shown_is_no_dead_end(toy, monkeypatch):
    gm = Browser(toy.gm, raise_request_exception=False)
    monkeypatch.setattr(TOY, "board", lambda fight, viewer: 1 / 0)
    tables.forget(toy.code)
    page = gm.get(gm.here)
    assert page.status_code == 500
    assert f'href="{gm.here}/evening"' in page.text
    assert "Schoolyard" in gm.read("evening")
    gm.submit("encounters/pause")
    assert "No fight is running" in gm.read()
