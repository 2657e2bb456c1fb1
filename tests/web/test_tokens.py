"""The ledger lists no tool, and yet each tool's token works once and ends when it is undone."""

from combat.selectors import tables
from rules.engine import tokens
from rules.engine.tools import figure_tools
from tests.web.browser import Browser


def ledger_of(group):
    return tables.current(group.code, group.gm.version()).encounter.ledger


def test_a_step_and_its_screens_list_none_of_a_figures_tools(group, monkeypatch):
    group.gm.start("zones", "high-priest")
    monkeypatch.delattr(figure_tools, "on_sheets")
    group.gm.play_defaults(5)
    assert "High priest" in Browser(group.gm).read()
    assert len(ledger_of(group)) == len(group.gm.required())


def test_a_tool_outlasts_steps_and_their_undoing(toy):
    harm = toy.gm.prompt("set_health", "Max")
    toy.anna.answer("throw")
    toy.gm.undo()
    assert toy.gm.prompt("set_health", "Max")["token"] == harm["token"]


def test_a_tool_that_was_undone_does_not_act_on_the_next_figure_of_its_id(toy):
    toy.gm.answer("add_figures", name="Tom")
    tom, removal = toy.gm.figure("Tom"), toy.gm.prompt("remove_figure", "Tom")
    toy.gm.undo()
    toy.gm.answer("add_figures", name="Tim")
    assert toy.gm.figure("Tim")["id"] == tom["id"]
    assert toy.gm.send(removal).status == 409


def test_a_used_tool_that_comes_back_has_a_new_token(toy):
    hiding = toy.gm.prompt("hide_figure", "Max")
    first = toy.gm.send(hiding)
    toy.gm.answer("reveal_figure", "Max")
    assert toy.gm.send(hiding) == first
    assert not toy.gm.figure("Max")["hidden"]


def test_the_ledger_remembers_only_the_newest_tools(toy, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_ENDED", 2)
    for kind in ("hide_figure", "reveal_figure", "hide_figure", "remove_figure"):
        toy.gm.answer(kind, "Max")
    remembered = [key.partition(":")[0] for key in ledger_of(toy) if key.startswith("?")]
    assert remembered == ["?hide_figure", "?remove_figure"]
