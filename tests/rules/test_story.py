"""The log as screens tell it, and the faces on tokens."""

import pytest

from rules.basics import faces
from rules.basics.figures import GM_VIEWER, PUBLIC
from rules.basics.text import Refusal, Saying
from rules.engine.views import story
from rules.engine.views.telling import OF_THE_ENGINE
from rules.engine.views.voice import Voice
from rules.melee.mechanics import harm
from rules.registry import RULESETS
from rules.testing.table import ANNA
from tests.rules.melee.field import three_groups
from tests.rules.zones.scene import Scene


def told(table, viewer=GM_VIEWER):
    """The last step."""
    voice = Voice(viewer)
    events = [one for one in table.outcome.events if viewer.is_gm or one.audience != "gm"]
    return story.story([story.tell(table.rules, event, voice) for event in events], voice)


def test_the_like_is_folded_together_under_its_turn():
    scene = Scene().foe("Goblin", count=3).foe("Orc", count=2).foe("Spy", hidden=True).begin("gm")
    scene.answer("order_many", order="parry")
    (parries,) = told(scene, PUBLIC)
    assert parries.text == "Goblin 1 to 3, Orc 1 and Orc 2 parry."
    assert (parries.turn, len(parries.lines), len(parries.by)) == ("GM", 5, 5)
    assert "Spy" in told(scene)[0].text


def test_what_one_figure_does_keeps_its_order():
    scene = Scene().foe("Goblin", count=2).begin("gm")
    first, second = scene.figure("Goblin 1"), scene.figure("Goblin 2")

    def log(draft):
        for kind, figure in (("parries", first), ("waits", second), ("parries", second)):
            draft.log(Saying.known[f"zones.{kind}"](figure=figure))

    scene.amend(log)
    assert [one.text for one in told(scene)] == [
        "Goblin 1 parries.",
        "Goblin 2 does nothing.",
        "Goblin 2 parries.",
    ]


def test_a_fall_is_never_told_before_the_blow_that_caused_it():
    field = three_groups()
    hero = field.figure("Trantor")

    def log(draft):
        for orc in (field.figure("Orc 1"), field.figure("Orc 2")):
            draft.log(harm.HITS(attacker=hero, target=orc))
            draft.log(harm.FALLS(figure=orc))

    field.amend(log)
    assert [one.text for one in told(field)] == [
        "Trantor hits Orc 1.",
        "Orc 1 is out of the fight.",
        "Trantor hits Orc 2.",
        "Orc 2 is out of the fight.",
    ]


def test_neither_face_nor_size_gives_a_disguise_away():
    scene = Scene().foe("Goblin").foe("Dragon").begin()
    scene.answer("edit_figure", "Dragon", is_boss=True, shown_name="Goblin")
    real, disguised = scene.view(ANNA)["figures"][-2:]
    assert (disguised["face"], disguised["boss"]) == (real["face"], False)


def test_a_blow_has_its_figures_its_harm_and_its_dice():
    scene = Scene().foe().begin()
    scene.act("Ada", "attack", "Orc", roll={"faces": [6, 5]}, damage={"faces": [3]})
    (hit,) = told(scene)
    assert (hit.shown, hit.amount, hit.dice, hit.turn) == ("hit", 3, ((6, 5), (3,)), "Ada")
    assert (hit.by, hit.on) == ((scene.id("Ada"),), (scene.id("Orc"),))


def test_players_see_no_dice_of_a_secret_roll():
    scene = Scene(secret_rolls=True).foe().begin("gm")
    scene.act("Orc", "attack", "Ada", roll={"faces": [6, 5]}, damage={"faces": [3]})
    assert (told(scene)[0].dice, told(scene, PUBLIC)[0].dice) == (((6, 5), (3,)), ())


def test_a_step_is_named_by_all_that_it_did():
    scene = Scene().foe("Goblin", count=2).foe("Wolf", at="Hall", count=3).begin("gm")
    scene.faces = [6, 6, 1, 6, 6, 1]
    scene.answer("order_many")
    assert Voice(GM_VIEWER)(story.in_brief(told(scene))) == "2 blows, 3 moves"


def test_groups_are_counted():
    field = three_groups()
    voice = Voice(GM_VIEWER)
    whole = story.story([story.tell(field.rules, event, voice) for event in field.events], voice)
    assert "3 groups form against Trantor." in [one.text for one in whole]


def test_an_attempt_becomes_the_working_of_its_outcome():
    field = three_groups()
    field.play_defaults(until=lambda: "melee.harm.dealt" in field.kinds())
    voice = Voice(GM_VIEWER)
    whole = story.story([story.tell(field.rules, event, voice) for event in field.events], voice)
    hit = next(one for one in whole if one.shown == "hit")
    kinds = [line.kind for line in hit.lines]
    assert kinds == ["melee.blow.strikes", "melee.parry.fails", "melee.harm.dealt"]
    assert not [one for one in whole if one.shown == "attempt"]


def gaps(template):
    return {part.partition("}")[0] for part in template.split("{")[1:]}


@pytest.mark.parametrize("key", RULESETS)
def test_every_telling_names_facts_that_its_event_has(key):
    for kind, telling in {**OF_THE_ENGINE, **RULESETS[key].tellings}.items():
        facts = gaps(Saying.known[kind].template)
        assert {telling.on, telling.amount} - {""} <= facts, kind
        if telling.of_many:
            assert gaps(telling.of_many.template) - {"figures", "count"} <= facts - {telling.by}, (
                kind
            )
            assert telling.by in facts, kind


@pytest.mark.parametrize(
    ("name", "face"),
    [
        ("Goblin", "👺"),
        ("Goblin archer", "🎯"),
        ("Goblinschütze", "🎯"),
        ("Höhlentroll", "🗿"),
        ("Mira", "Mi"),
        ("Old Tom 2", "OT"),
        ("York", "Yo"),
        ("👩‍🚒 Jo", "👩‍🚒"),
        ("42", "?"),
    ],
)
def test_a_name_suggests_a_face(name, face):
    assert faces.suggested(name) == face


@pytest.mark.parametrize("face", ["", "Mi", "🐉", "🧙🏽‍♀️", "🇩🇪", "🛡️"])
def test_a_face_is_one_emoji_or_two_letters(face):
    assert faces.checked(face) == face


@pytest.mark.parametrize("face", ["Mira", "🐉🐉", "<b>", "x^^^^", "\u200d".join("WWWW")])
def test_a_longer_face_is_refused(face):
    with pytest.raises(Refusal, match="one emoji"):
        faces.checked(face)
