"""A step told whole: sums for each figure, and a caption."""

import pytest

from rules.basics import names
from rules.basics.figures import GM_VIEWER, PUBLIC, Blueprint
from rules.engine.mechanics import roster
from rules.engine.views import story, summing_up
from rules.engine.views.voice import Voice
from rules.melee.mechanics import harm as melee_harm
from rules.testing.table import ANNA
from rules.zones.mechanics.harm import RESULTS
from tests.rules.melee.field import three_groups
from tests.rules.zones.scene import Scene

ROOM = 220


def read(table, events, viewer=GM_VIEWER):
    readable = [one for one in events if viewer.is_gm or one.audience != "gm"]
    return [story.tell(table.rules, event, Voice(viewer)) for event in readable]


def caption(table, viewer=GM_VIEWER, room=ROOM):
    news = summing_up.last_news(read(table, table.outcome.events, viewer))
    return summing_up.caption(news, Voice(viewer), room)


def sentences(table, viewer=GM_VIEWER, room=ROOM):
    return [one.text for one in caption(table, viewer, room)]


def marks(table, viewer=GM_VIEWER):
    totals = summing_up.totals(read(table, table.outcome.events, viewer))
    return [(table.fight.figures[one.on].label(viewer), one.shown, one.amount) for one in totals]


def fireball(check, *, goblins=5, stamina=30, **options):
    scene = Scene(**options).foe("Goblin", at="Hall", count=goblins, stamina=stamina, minor=True)
    spell = {"name": "Fireball", "targets": "area", "range": 1, "health": "-9", "check": check}
    scene.foe().answer("add_ability", "Ada", **spell)
    return scene.begin()


def cast(scene, faces=()):
    scene.faces = list(faces)
    scene.answer("action", "Ada", action="ability:0", ability_0_aim=scene.zone("Hall"))


SECOND_AND_FIFTH_RESIST = [1, 1, 6, 6, 1, 1, 1, 1, 6, 6]


def test_three_blows_on_one_figure_are_summed_up():
    field = three_groups()
    hero, orcs = field.figure("Trantor"), [field.figure(f"Orc {number}") for number in (1, 2, 3)]

    def log(draft):
        for orc in orcs:
            draft.log(melee_harm.HARMS(attacker=orc, target=hero, harm=350))

    field.amend(log)
    assert marks(field) == [("Trantor", "hit", 1050)]
    (sentence,) = caption(field)
    assert sentence.text == "Trantor is hit 3 times: 1050 damage."
    assert sentence.by == tuple(orc.id for orc in orcs)


def test_a_spell_is_told_with_every_target_and_both_amounts():
    scene = fireball("halves")
    cast(scene, SECOND_AND_FIFTH_RESIST)
    assert [amount for _, _, amount in marks(scene)] == [9, 4, 9, 9, 4]
    assert sentences(scene) == [
        "Ada uses Fireball on Goblin 1 to 5.",
        "Goblin 1, Goblin 3 and Goblin 4 take 9 damage.",
        "Goblin 2 and Goblin 5 take 4 damage.",
    ]


def test_those_who_avoid_a_spell_are_told_and_marked():
    scene = fireball("avoids")
    cast(scene, SECOND_AND_FIFTH_RESIST)
    assert [shown for _, shown, _ in marks(scene)] == ["hit", "resists", "hit", "hit", "resists"]
    assert "Goblin 2 and Goblin 5 withstand Fireball." in sentences(scene)


def test_checks_that_come_in_a_later_step_name_the_spell():
    scene = fireball("halves", goblins=3, auto_rolls=False)
    cast(scene)
    scene.faces = [1] * 6
    scene.answer("ability_check")
    assert sentences(scene) == [
        "Goblin 1 to 3 do not withstand Fireball.",
        "Goblin 1 to 3 take 9 damage.",
    ]


def test_a_spell_is_told_with_all_whom_it_felled():
    scene = fireball("none", goblins=3, stamina=2)
    cast(scene)
    assert sentences(scene) == [
        "Ada uses Fireball on Goblin 1 to 3.",
        "Goblin 1 to 3 take 9 damage.",
        "Goblin 1 to 3 are beaten.",
    ]


def test_a_fall_is_told_with_the_blow_that_caused_it():
    scene = Scene().foe(stamina=1, minor=True).foe("Troll").begin()
    scene.act("Ada", "attack", "Orc", roll=12, damage=4)
    assert [one.shown for one in caption(scene)] == ["hit", "fate"]


def test_a_later_blow_pushes_aside_neither_an_arrival_nor_a_fall():
    scene = Scene().foe("Goblin", stamina=1, minor=True).foe("Troll", stamina=30).begin()

    def play(draft):
        roster.add(scene.rules, draft, Blueprint(name="Wolf", side="Foes", count=3, sheet={}))
        for name in ("Goblin", "Troll"):
            draft.change_health(draft.fight.figures[scene.id(name)], -2)

    scene.amend(play)
    assert sentences(scene) == [
        "Added: Wolf 1 to 3.",
        "Goblin and Troll take 2 damage.",
        "Goblin is beaten.",
    ]


def test_of_many_fates_the_falls_are_told():
    scene = Scene().foe(count=5).begin()

    def log(draft):
        for number, fate in enumerate(["dead", "wound", "dying", "staggered", "dying"], 1):
            draft.log(RESULTS[fate](figure=scene.figure(f"Orc {number}")))
        draft.log(RESULTS["wound"](figure=scene.figure("Orc 5")))

    scene.amend(log)
    assert sentences(scene) == ["Out of the fight: Orc 1, Orc 3 and Orc 5."]


def test_harm_and_healing_are_not_set_off_against_each_other():
    scene = Scene().foe(stamina=30).begin()

    def play(draft):
        for change in (-5, 2, -4, 100):
            draft.change_health(draft.fight.figures[scene.id("Orc")], change)

    scene.amend(play)
    assert marks(scene) == [("Orc", "hit", 9), ("Orc", "heal", 9)]
    assert sentences(scene) == [
        "Orc is hit 2 times: 9 damage.",
        "Orc is healed 2 times, by 9 in all.",
    ]


def test_a_crowd_is_listed_by_amount_and_counted_where_the_room_ends():
    scene = Scene().foe(count=40, stamina=90).begin()

    def play(draft):
        for number in range(1, 41):
            draft.change_health(draft.fight.figures[scene.id(f"Orc {number}")], -min(number, 38))

    scene.amend(play)
    assert sentences(scene, room=60) == ["Harmed: Orc 38 to 40 (−38); Orc 37 (−37); 36 more."]
    assert len(marks(scene)) == 40


def test_players_get_no_sum_of_which_they_do_not_know_every_part():
    scene = Scene(foe_values="words").foe(stamina=30).begin()
    scene.answer("add_condition", "Orc", text="burning", modifies="health", amount="-3")
    scene.act("Ada", "attack", "Orc", roll=12, damage=4)
    events = list(scene.outcome.events)
    scene.amend(lambda draft: draft.wind_up())
    events += scene.outcome.events
    for viewer, amount in ((GM_VIEWER, 7), (PUBLIC, None)):
        assert [total.amount for total in summing_up.totals(read(scene, events, viewer))] == [
            amount
        ]


@pytest.mark.parametrize(("foe_values", "amount"), [("exact", 17), ("words", None)])
def test_a_stab_to_the_heart_shows_the_stamina_that_it_takes_to_those_who_know_it(
    foe_values, amount
):
    scene = Scene(foe_values=foe_values, auto_rolls=False).foe(stamina=17)
    scene.answer("edit_figure", "Ada", piercing=True)
    scene.begin().answer("situation", "Orc", helpless=True)
    scene.act("Ada", "heart_stab", "Orc")
    assert (marks(scene), marks(scene, PUBLIC)) == ([("Orc", "hit", 17)], [("Orc", "hit", amount)])


def test_a_spell_whose_user_must_succeed_shows_its_damage_dice():
    scene = Scene().foe(stamina=30)
    scene.answer("add_ability", "Ada", name="Bolt", check="user", health="-3d4")
    scene.begin().faces = [6, 6, 1, 2, 3]
    scene.answer("action", "Ada", action="ability:0", ability_0_aim=scene.id("Orc"))
    spell = caption(scene)[0]
    assert (spell.dice, spell.roller) == (((1, 2, 3),), "Ada")
    assert "Ada uses Bolt on Orc. [3d4: 6 (rolled 1, 2, 3)]" in scene.log(ANNA)


def test_the_dice_under_a_hit_are_those_of_the_figure_that_failed_to_parry():
    field = three_groups()
    field.play_defaults(until=lambda: "melee.harm.dealt" in field.kinds())
    told = story.outcomes_first(read(field, field.events))
    hit = next(one for one in told if one.shown == "hit")
    assert hit.rolled.kind == "melee.parry.fails"
    assert hit.roller == field.fight.figures[hit.on[0]].label(GM_VIEWER) != hit.subject


def test_the_work_grows_no_faster_than_the_step():
    class CountingVoice(Voice):
        calls = 0

        def __call__(self, fact):
            self.calls += 1
            return super().__call__(fact)

    def work(goblins):
        scene = fireball("halves", goblins=goblins, stamina=5)
        cast(scene)
        events, voice = read(scene, scene.outcome.events), CountingVoice(GM_VIEWER)
        story.story(events, voice)
        summing_up.caption(summing_up.last_news(events), voice, room=0)
        return voice.calls / len(events)

    assert work(48) <= work(12)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Trantor der Jüngere", "Trantor"),
        ("Gloron, son of Gloin", "Gloron"),
        ("Captain of the guard", "Captain"),
        ("Der Schwarze Baron", "Baron"),
        ("Goblin archer", "archer"),
        ("Old Mira (the witch)", "Mira"),
    ],
)
def test_a_long_name_goes_by_the_word_before_its_epithet(name, word):
    assert names.main_word(name) == word
