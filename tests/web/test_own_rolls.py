"""A player leaves rolls to the app, and still reads each blow."""

from combat.selectors import tables
from tests.web.browser import Browser


def test_leaving_rolls_to_the_app_holds_at_once_after_an_undo_and_in_the_next_encounter(group):
    def formation_is_asked():
        return [one["kind"] for one in group.anna.required()] == ["formation"]

    for encounter in range(2):
        group.gm.start("melee", "five-orcs")
        group.gm.answer("spread")
        if encounter == 0:
            assert formation_is_asked()
            group.anna.answer("roll_for_me")
            assert group.anna.is_asked("roll_myself")
            group.gm.undo()
            assert formation_is_asked()
            tables.forget(group.code)
        else:
            assert not formation_is_asked()
        assert group.anna.is_asked("roll_myself")
        assert group.ben.is_asked("roll_for_me")


def test_the_switch_stands_below_a_bare_roll_and_the_way_back_while_waiting(group):
    def below_the_question():
        return anna.read().partition('class="row beside"')[2].partition("</div>")[0]

    anna = Browser(group.anna)
    group.gm.start("melee", "five-orcs")
    group.gm.answer("spread")
    assert "Roll for me from now on" in below_the_question()
    group.anna.answer("roll_for_me")
    group.gm.undo()
    assert "Roll myself again" in below_the_question()
    group.anna.answer("roll_myself")
    group.gm.play_defaults(until=lambda _: group.anna.is_asked("attack"))
    assert "Roll for me from now on" not in below_the_question()
    group.anna.answer("roll_for_me")
    group.gm.play_defaults(until=lambda _: not group.anna.required())
    assert "Roll myself again" in below_the_question()


def test_whoever_is_not_asked_reads_each_blow_that_concerns_him(group):
    group.gm.start("melee", "five-orcs")
    group.gm.answer("spread")
    group.anna.answer("roll_for_me")
    seen = set()
    anna = Browser(group.anna)
    for _ in range(25):
        if not group.anna.required():
            latest = anna.own_news()
            seen |= {kind for kind in ("hit", "parry") if f'class="blow {kind}"' in latest}
            assert "Gloron" not in latest or 'class="blow' not in latest
        group.gm.play_defaults(1)
    assert seen == {"hit", "parry"}
