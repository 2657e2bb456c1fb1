"""What holds for any `5e` fight: it ends, it keeps secrets, and it says what it is worth."""

from random import Random
from string import Formatter

import pytest

from combat.site.languages import voice
from rules.basics.figures import PUBLIC
from rules.engine import play
from rules.engine.danger import forecast
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.initiative.fifth.reading import blocks
from rules.initiative.fifth.sheet_lines import LINES
from rules.initiative.ruleset import INITIATIVE
from rules.testing.random_play import play_randomly
from rules.testing.table import ANNA, BEN, SEATS, Viewer
from tests.rules.initiative.lair import DRAKE, Lair
from tests.rules.initiative.scene import each_ordering

say = Voice(PUBLIC)


@each_ordering
@pytest.mark.parametrize("seed", range(3))
def test_random_play_never_gets_stuck_and_defaults_finish_it(options, seed):
    everyone = {"Drake": None, "Ada": None, "Bo": None, "Thug": None}
    lair = Lair(options, hidden=["Thug"] * (seed % 2), **everyone)
    lair.random = Random(seed)
    play_randomly(lair, Random(seed), steps=70, optional=0.15)
    assert lair.fight.phase == "finished" or not lair.fight.options.is_fifth


def test_a_fight_in_which_nobody_can_harm_anyone_is_a_draw():
    lair = Lair(texts={"Ada": "AC 10\nHP 5", "Thug": "AC 10\nHP 5"}, Ada=2, Thug=1)
    ended = forecast.play_out(INITIATIVE, lair.fight, lair.die)
    assert (ended.phase, ended.winner, ended.clock) == ("finished", None, 31)
    assert "Without any attack: Ada, Thug." in say(INITIATIVE.left_out(lair.fight))


def test_playing_on_uses_legendary_actions_but_ending_a_turn_does_not():
    lair = Lair(Ada=20, Bo=15, Drake=10)
    lair.answer("end_turn")
    assert not any("Swipe" in line for line in lair.log())
    lair.answer("play_on", until="round")
    assert any("Swipe" in line for line in lair.log())


def test_defaults_give_up_a_damage_type_that_they_have_seen_to_be_useless():
    mage = "AC 10\nHP 99\nFlame. Ranged Attack Roll: +9. Hit: 4d10 Fire damage.\n"
    mage += "Staff. Melee Attack Roll: +2. Hit: 1d6 Bludgeoning damage."
    lair = Lair(texts={"Ada": mage}, Ada=20, Drake=10)
    for name in ("Flame", "Staff"):
        lair.faces = [19]
        lair.answer("use_action", "Ada")
        assert f"damage: {name}." in lair.last()
        lair.turns(2)


def test_the_book_rates_an_encounter_by_its_xp_and_the_ending_shares_them():
    lair = Lair(Ada=20, Bo=15, Thug=10, Drake=5)
    assert say(INITIATIVE.rating(lair.fight)) == (
        "By the book: beyond high, with 5100 XP. The party's budgets are 1000 (low), 1500"
        " (moderate) and 2200 (high)."
    )
    assert say(INITIATIVE.left_out(lair.fight)) == (
        "Actions and traits played: 13 of 15. Left out: Blessing, Reek."
    )
    lair.answer("remove_figure", "Drake")
    assert say(INITIATIVE.rating(lair.fight)).startswith("By the book: low, with 100 XP.")
    lair.adjust("20", "Thug")
    lair.answer("one_side_left")
    assert lair.last(seat=ANNA) == "The fallen foes are worth 100 XP, 50 a hero."


def all_that_players_get(lair):
    seen = []
    for seat in (ANNA, BEN):
        prompts = lair.prompts(seat=seat)
        forms = [prompt_view(one, "", Voice(Viewer(seat))) for one in prompts]
        details = INITIATIVE.details(lair.fight, lair.figure("Drake"), Voice(Viewer(seat)))
        own = INITIATIVE.details(lair.fight, lair.figure("Ada"), Voice(Viewer(seat)))
        waiting = {one.seat for one in lair.required() if not one.unseen}
        seen += [lair.view(seat), lair.log(seat), forms, details, say.worded(own), waiting]
    return seen


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("AC 18", "AC 19"),
        ("Resistances Cold", "Resistances Piercing, Radiant"),
        ("Immunities Fire; Frightened", "Immunities Thunder, Piercing; Paralyzed"),
        ("Con +8", "Con +11"),
        ("Legendary Action Uses: 3.\nSwipe. The drake makes one Claw attack.", ""),
        ("(Recharge 5-6)", "(3/Day)"),
        ("Multiattack. The drake makes one Bite attack and two Claw attacks.", ""),
    ],
)
def test_twin_tables_look_the_same_to_players_until_a_roll_tells_them_apart(old, new):
    assert old in DRAKE
    texts = (DRAKE, DRAKE.replace(old, new))
    twins = [Lair(texts={"Drake": text}, Ada=20, Bo=15, Drake=10) for text in texts]
    steps = [
        lambda lair: None,
        lambda lair: lair.use("Ada", "Frost knife", "Drake", dice=[4]),
        lambda lair: lair.answer("end_turn"),
        lambda lair: lair.use("Bo", "Clap", "Drake", dice=[2, 2, 18]),
        lambda lair: lair.answer("end_turn"),
        lambda lair: lair.use("Drake", "Claw", "Ada", dice=[15, 1, 1]),
        lambda lair: lair.use("Drake", "Cinders", "Ada", dice=[1] * 8),
        lambda lair: lair.answer("save", roll="12"),
        lambda lair: lair.turns(3),
    ]
    for step in steps:
        for lair in twins:
            step(lair)
        assert all_that_players_get(twins[0]) == all_that_players_get(twins[1])


def test_with_open_values_a_foes_saves_and_guards_stay_the_gms():
    texts = (DRAKE, DRAKE.replace("Con +8", "Con +1").replace("Resistances Cold", ""))
    twins = [
        Lair({"foe_values": "exact"}, {"Drake": one}, Bo=20, Ada=15, Drake=10) for one in texts
    ]
    assert all_that_players_get(twins[0]) == all_that_players_get(twins[1])


def written(line, words, **picked):
    gaps = {name: gap.default or gap.options[0] for name, gap in line.gaps.items()} | picked
    return words.catalogue.gettext(line.text.template).format_map(
        {name: words(value) for name, value in gaps.items()}
    )


def meaning(text):
    """All but the words."""
    block = blocks.read(text)
    actions = []
    for action in block.actions:
        limit = action.limit and action.limit._replace(name="")
        actions.append(action._replace(name="", text="", limit=limit, left_to_gm=""))
    attacks = [(step.times, len(step.names)) for step in block.multiattack]
    return block._replace(name="", actions=actions, multiattack=attacks)


@pytest.mark.parametrize("line", LINES, ids=lambda line: str(line.title))
def test_every_line_of_the_short_form_is_wholly_understood_in_both_languages(line):
    variants = [{}]
    for _, name, _, _ in Formatter().parse(line.text.template):
        if name:
            variants += [{name: option} for option in line.gaps[name].options]
    meanings = []
    for picked in variants:
        texts = []
        for words in (voice("en"), voice("de")):
            texts.append(
                f"{written(LINES[2], words, name='Axe')}\n{written(line, words, **picked)}"
            )
            actions = blocks.read(texts[-1]).actions
            assert all(one.is_understood and not one.left_to_gm for one in actions), texts[-1]
        assert meaning(texts[0]) == meaning(texts[1]) != meaning(texts[0].splitlines()[0])
        meanings.append(meaning(texts[0]))
    # The defaults are among the options, and no two options mean the same.
    assert all(meanings.count(one) == 1 or one == meanings[0] for one in meanings)


def test_the_example_means_the_same_in_both_languages():
    meanings = []
    for language in ("en", "de"):
        fight = play.start(INITIATIVE, SEATS, "salt", None, "ash-wyrm", voice(language).catalogue)
        meanings.append([meaning(one.sheet.stat_block) for one in fight.figures.values()])
    assert meanings[0] == meanings[1]


def test_the_book_says_what_keeps_it_from_rating():
    lair = Lair(texts={"Bo": "AC 18\nHP 30"}, Ada=20, Bo=15, Thug=10)
    assert say(INITIATIVE.rating(lair.fight)) == (
        "By the book: 100 XP. For a budget, add a level to the stat block of: Bo."
    )
    lair = Lair(texts={"Thug": "AC 12\nHP 20"}, Ada=20, Thug=10)
    assert say(INITIATIVE.rating(lair.fight)) == (
        "The book cannot rate this, since no foe has a challenge rating."
    )


def test_a_paste_names_an_action_that_is_only_partly_played():
    text = "HP 9\nBite. Melee Attack Roll: +4. Hit: 1d6 Piercing damage. An elf then sneezes."
    assert say(INITIATIVE.understood(text)[-1]) == "Left to the GM: part of Bite"
