import re
from functools import lru_cache

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from combat import limits
from combat.files import snapshots
from combat.models import Step
from combat.selectors import tables
from rules.engine.fight import FORMAT
from tests.cast import Group, call
from tests.properties import seeded
from tests.web.browser import Browser

SEVEN = {"throw": {"total": 7}}


def without_tokens(person):
    encounter = person.encounter()
    for prompt in encounter["prompts"]:
        del prompt["token"]
    return encounter


def test_the_state_has_the_promised_shape(toy):
    state = toy.anna.state()
    assert set(state) == {"version", "seat", "encounter", "messages"}
    assert state["seat"] == toy.anna.seat
    assert {"ruleset", "finished", "figures", "board", "prompts", "log"} <= set(state["encounter"])
    (prompt,) = toy.anna.required()
    assert (prompt["kind"], prompt["seat"]) == ("throw", toy.anna.seat)
    assert {"name": "throw", "type": "roll", "min": 2, "max": 12}.items() <= prompt["fields"][
        0
    ].items()


def test_a_table_without_an_encounter_says_null(group):
    assert group.anna.encounter() is None


def test_a_player_is_listed_only_their_own_prompts_and_the_gm_everyones(toy):
    assert {prompt["seat"] for prompt in toy.anna.encounter()["prompts"]} == {"s1"}
    assert {prompt["seat"] for prompt in toy.gm.encounter()["prompts"]} == {"gm", "s1", "s2"}


def test_a_token_stays_valid_while_others_answer(toy):
    annas = toy.anna.prompt("throw")
    toy.ben.answer("throw")
    toy.gm.answer("add_condition", "Max", text="cold")
    assert toy.anna.send(annas).status == 200


def test_a_repeat_gets_the_first_success_again_and_changes_nothing(toy):
    prompt = toy.anna.prompt("throw")
    first = toy.anna.send(prompt)
    toy.ben.answer("throw")
    before = toy.gm.state()
    assert toy.anna.send(prompt) == first
    assert toy.gm.state() == before


def test_an_optional_prompt_that_stays_open_is_not_answered_twice_by_a_double_tap(toy):
    prompt = toy.gm.prompt("add_figures")
    assert toy.gm.send(prompt, {"name": "Yeti"}) == toy.gm.send(prompt, {"name": "Yeti"})
    assert [one["name"] for one in toy.gm.fight()["figures"]].count("Yeti") == 1


def test_when_player_and_gm_answer_at_once_the_loser_is_told(toy):
    prompt = toy.anna.prompt("throw")
    assert toy.gm.send(prompt).status == 200
    lost = toy.anna.send(prompt)
    assert (lost.status, lost.body["error"]) == (409, "changed")
    assert "just been answered" in lost.body["message"]


def test_a_token_dies_when_its_question_changes(toy):
    stale = toy.gm.prompt("edit_figure", "Pia")
    toy.anna.answer("edit_own_figure", aim=5)
    assert toy.gm.send(stale, {"notes": "brave"}).status == 409


def test_a_token_dies_when_its_step_is_undone(toy):
    prompt = toy.anna.prompt("throw")
    toy.anna.send(prompt, SEVEN)
    toy.ben.answer("throw")
    of_the_next_volley = toy.anna.prompt("throw")
    toy.gm.undo()
    toy.gm.undo()
    assert toy.anna.send(prompt, SEVEN).status == 409
    toy.anna.answer("throw")
    toy.ben.answer("throw")
    assert toy.anna.send(of_the_next_volley).status == 409


def test_the_seat_gives_authority_and_not_the_token(toy):
    assert toy.ben.send(toy.anna.prompt("throw")).status == 403
    assert toy.ben.send(toy.gm.prompt("end_fight")).status == 403


@pytest.mark.parametrize("values", [{"throw": {"faces": [7, 1]}}, {"thrwo": 7}, {"throw": "x"}])
def test_a_refused_answer_changes_nothing_and_keeps_its_token(toy, values):
    prompt, before = toy.anna.prompt("throw"), toy.gm.state()
    refused = toy.anna.send(prompt, values)
    assert (refused.status, refused.body["error"]) == (422, "refused")
    assert toy.gm.state() == before
    assert toy.anna.send(prompt).status == 200


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b'{"token": 1}', b"[" * 100_000])
def test_malformed_json_gets_a_message(toy, body):
    refused = toy.anna.post("answers", body)
    assert refused.status == 422
    assert "JSON" in refused.body["message"]


def test_a_body_that_is_too_large_is_a_413(toy):
    assert toy.anna.post("answers", {"token": "x" * 300_000}).status == 413


def test_wrong_addresses_and_keys_get_json_errors(group):
    assert call(group.http, "GET", f"/tables/{group.code}").status == 401
    assert call(group.http, "GET", f"/tables/{group.code}", key="wrong").status == 401
    assert call(group.http, "GET", "/tables/NOSUCH", key=group.gm.key).status == 404
    assert call(group.http, "GET", "/nothing").body["error"] == "not_found"
    assert call(group.http, "GET", "/tables").body["error"] == "wrong_method"


@pytest.mark.parametrize(
    "body",
    [
        {"ruleset": "chess"},
        {"ruleset": "melee", "example": "high-priest"},
        {"ruleset": "melee", "options": {"luck": 1}},
        {"ruleset": "zones", "options": {"odds": "maybe"}},
    ],
)
def test_an_unknown_rule_set_example_or_option_is_refused(group, body):
    assert group.gm.post("encounters", body).status == 422
    assert group.gm.encounter() is None


def test_undo_on_the_first_step_does_nothing(toy):
    before = toy.gm.state()
    assert toy.gm.undo().status == 409
    assert toy.gm.state() == before


def test_next_then_undo_gives_the_identical_state_with_expired_conditions_restored(toy):
    toy.gm.answer("add_condition", "Pia", text="blinded", duration=1)
    toy.anna.answer("throw")
    before = without_tokens(toy.gm)
    toy.ben.answer("throw")
    assert toy.gm.figure("Pia")["marks"] == []
    assert toy.gm.undo().status == 200
    assert without_tokens(toy.gm) == before


def test_redo_brings_back_the_same_dice_and_a_new_step_ends_it(toy):
    toy.anna.answer("throw")
    after = without_tokens(toy.gm)
    toy.gm.undo()
    toy.gm.redo()
    assert without_tokens(toy.gm) == after
    toy.gm.undo()
    toy.ben.answer("throw")
    assert toy.gm.redo().status == 409


def test_one_undo_brings_back_a_fight_that_was_ended_by_mistake(toy):
    before = without_tokens(toy.anna)
    toy.gm.answer("end_fight")
    assert toy.anna.fight()["finished"]
    toy.gm.undo()
    assert without_tokens(toy.anna) == before


def test_an_undo_from_an_old_version_is_refused(toy):
    seen = toy.anna.answer("throw")
    toy.ben.answer("throw")
    assert toy.gm.post("undo", {"version": seen}).status == 409


def test_a_player_may_undo_and_redo_their_own_typed_step(toy):
    toy.anna.answer("throw", **SEVEN)
    assert toy.ben.undo().status == 403
    assert toy.anna.undo().status == 200
    assert toy.anna.redo().status == 200


def test_a_player_may_not_undo_server_dice_or_redo_what_the_gm_undid(toy):
    toy.anna.answer("throw")
    assert toy.anna.undo().status == 403
    toy.ben.answer("throw", **SEVEN)
    toy.gm.undo()
    assert toy.ben.redo().status == 403


@pytest.mark.slow
def test_what_is_read_back_from_the_database_equals_what_was_kept_in_memory(group):
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(12)
    before = [group.gm.state(), group.anna.state()]
    tables.forget(group.code)
    assert [group.gm.state(), group.anna.state()] == before


def test_a_fight_saved_by_a_newer_version_is_refused_and_nothing_is_written(toy):
    prompt = toy.anna.prompt("throw")
    fight = tables.cached(toy.code, 0).encounter.fight
    fight.format = FORMAT + 1
    Step.objects.update(snapshot=snapshots.pack(fight))
    tables.forget(toy.code)
    refused = toy.anna.send(prompt)
    assert "newer version" in refused.body["message"]
    assert (refused.status, Step.objects.count()) == (409, 1)


def test_a_full_table_refuses_steps_with_a_message(toy, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 100)
    refused = toy.anna.send(toy.anna.prompt("throw"))
    assert refused.status == 413
    assert "delete old encounters" in refused.body["message"]


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["faces", "total", "\x00"]), inner, max_size=2)
    ),
    max_leaves=5,
)


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "example"), [("melee", "five-orcs"), ("zones", "high-priest")])
@pytest.mark.postgresql
def test_any_answer_gives_a_result_or_our_own_error(group, ruleset, example):
    group.gm.start(ruleset, example)

    @lru_cache(maxsize=1)
    def prompts_at(version):
        """Most answers are refused, and leave the prompts as they are."""
        return [one for one in group.gm.encounter()["prompts"] if one["kind"] != "end_fight"]

    @seeded(120)
    @given(
        st.integers(0, 999), st.lists(st.tuples(st.integers(0, 99), ANYTHING), max_size=2), ANYTHING
    )
    def send(which, sent, token):
        prompts = prompts_at(group.gm.version())
        prompt = prompts[which % len(prompts)]
        names = [field["name"] for field in prompt["fields"]] or ["none"]
        values = {names[index % len(names)]: value for index, value in sent}
        assert group.gm.send(prompt, values).status in (200, 422)
        assert group.gm.send({"token": token}, values).status in (409, 422)

    send()


@pytest.mark.parametrize("meanwhile", ["pause", "another encounter"])
def test_a_retry_gets_its_first_reply_after_the_gm_has_moved_on(toy, meanwhile):
    prompt = toy.anna.prompt("throw")
    first = toy.anna.send(prompt, {"throw": {"total": 7}})
    if meanwhile == "pause":
        Browser(toy.gm).submit("encounters/pause")
    else:
        toy.gm.start("toy", "schoolyard")
    assert toy.anna.send(prompt, {"throw": {"total": 7}}) == first
    assert toy.anna.send(prompt, {"throw": {"total": 8}}).status == 409
    assert Group(Client()).gm.send(prompt, {"throw": {"total": 7}}).status == 409


def test_a_form_that_is_saved_untouched_makes_no_step_and_leaves_redo(toy):
    toy.anna.answer("throw")
    toy.gm.undo()
    version = toy.gm.version()
    for kind in ("edit_figure", "edit_own_figure", "set_health", "give_figure", "settings"):
        assert toy.gm.answer(kind) == version
    assert toy.gm.redo().status == 200


def test_a_page_is_told_a_rules_name_and_a_program_its_number(group):
    group.gm.start("zones", "high-priest")
    group.gm.answer("set_order", first=group.anna.seat, active=group.anna.seat)
    prompt = group.anna.prompt("action")
    too_far = f"attack:{group.gm.figure('Goblin 1')['id']}"
    refused = group.anna.send(prompt, {"action": too_far}).body
    assert refused["message"].endswith(f"({refused['rule']})")
    sent = {"token": prompt["token"], "value.action": too_far}
    on_page = Browser(group.anna).submit("answer", sent, status=422).json()["message"]
    assert on_page.startswith(refused["message"].removesuffix(f"{refused['rule']})"))
    assert refused["rule"] not in on_page


def test_each_of_several_like_misses_is_a_blow_of_its_own(group):
    gm = group.gm
    gm.start("zones")
    gm.answer("add_figures", name="Knight", seat=group.anna.seat)
    gm.answer("add_figures", name="Goblin", count=3)
    gm.answer("begin", first="gm")
    keys = []
    for goblin in ("Goblin 1", "Goblin 2"):
        gm.answer("action", goblin, roll=2)
        keys += re.findall(r'<i class="miss" data-step="(\w+)"', Browser(group.anna).read())
    assert len(set(keys)) == len(keys) == 2
