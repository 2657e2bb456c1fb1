"""What the app names is in each viewer's language, until someone edits it."""

import json

import pytest

from combat.site.languages import catalogue, voice
from rules.basics.figures import GM, Viewer
from rules.engine import play
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.engine.views import fight_views
from rules.engine.views.prompt_views import prompt_view
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table
from rules.zones.mechanics import harm

ZONES, MELEE = RULESETS["zones"], RULESETS["melee"]


class Bilingual(Table):
    language = "en"
    """That of whoever answers."""

    def send(self, prompt, values=None, by=None):
        answer = play.Answer(prompt.key, by or prompt.seat, values or {})
        self._take(play.apply(self.rules, self.fight, answer, self.die, catalogue(self.language)))

    def add_sample(self, name, **changes):
        sample = next(one for one in self.rules.samples if one.name.template == name)

        def add(draft):
            roster.add_sample(self.rules, draft, sample, **changes)

        self._take(play.amend(self.rules, self.fight, add, self.die, catalogue(self.language)))

    def read(self, language, seat=GM):
        say = voice(language, Viewer(seat))
        view = say.worded(fight_views.fight_view(self.rules, self.fight, say.viewer))
        events = formats.load_events(formats.dump(self.events))
        lines = filter(None, (fight_views.log_line(event, say) for event in events))
        view["log"] = [f"{line.text} {line.working}" for line in lines]
        open_to_seat = [one for one in self.prompts() if one.open_to(say.viewer)]
        view["prompts"] = [prompt_view(one, "", say) for one in open_to_seat]
        return view

    def names(self, language, seat=GM, key="name"):
        return [figure[key] for figure in self.read(language, seat)["figures"]]

    def texts_of(self, prompt):
        fields = prompt_view(prompt, "", voice(self.language, Viewer(GM)))["fields"]
        return {field["name"]: field["default"] for field in fields if field["type"] == "text"}


def test_a_german_player_reads_no_english_name_in_an_english_example():
    table = Bilingual(ZONES, "high-priest")
    table.answer("begin")
    english = "Fighter Ranger Porter High archer Heroes Cult Clearing Ledge Dagger Torch guards"
    while table.fight.phase != "finished":
        seen = table.read("de", ANNA)
        words = [seen["log"], seen["prompts"], seen["order"], seen["winner"]]
        words += [[one["name"], one["side"], one["sheet"]] for one in seen["figures"]]
        seen = json.dumps(words).replace('"guards"', "")
        assert [word for word in english.split() if word in seen] == []
        table.send(table.required()[0])
    assert table.read("de")["winner"] in ("Helden", "Kult")
    assert "Fighter" in table.names("en", ANNA)


def test_abilities_and_their_conditions_are_worded_for_the_reader():
    table = Bilingual(MELEE)
    table.add_sample("Cleric")
    table.add_sample("Orc")
    table.answer("begin")
    table.answer("use_ability", "Cleric", action="ability:0")
    table.play_defaults()
    seen = json.dumps(table.read("de"), ensure_ascii=False)
    assert "gesegnet" in seen
    assert "blessed" not in seen
    assert "Blessing" not in seen


def test_a_typed_name_is_never_translated():
    table = Bilingual(ZONES, "high-priest")
    table.answer("add_figures", name="Fighter", side="Orc")
    assert table.names("de")[0] == "Kämpfer 1"
    assert table.names("de")[-1] == "Fighter 2"
    assert table.names("de", key="side")[-1] == "Orc"

    table.language = "de"
    table.answer("edit_figure", "Ranger", name="Ranger")
    table.answer("edit_zone", name="Bank")
    assert table.names("de")[1] == "Ranger"
    assert voice("de")(table.fight.state.zones[0].label) == "Bank"


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_form_that_is_saved_untouched_is_no_edit(language):
    table = Bilingual(ZONES, "high-priest")
    table.add_sample("Cleric")
    table.amend(lambda draft: harm._maim(draft, draft.fight.figures[table.id("Ranger")], harm._LEG))
    table.language = language
    before = table.fight
    for kind in ("edit_figure", "edit_ability", "set_health", "set_border", "edit_border"):
        for prompt in table.prompts(kind):
            table.send(prompt, table.texts_of(prompt))
            assert play.changes_nothing(before, table.outcome), prompt.key


def test_editing_one_text_leaves_the_others_to_the_app():
    table = Bilingual(ZONES, "high-priest")
    table.language = "de"
    prompt = table.prompt("edit_figure", "Ranger")
    table.send(prompt, table.texts_of(prompt) | {"name": "Ylva"})
    ylva = table.read("en")["figures"][1]
    assert (ylva["name"], ylva["side"]) == ("Ylva", "Heroes")
    assert ylva["sheet"]["weapons"] == "Dagger 1d4 piercing"
    assert table.read("de")["figures"][1]["sheet"]["weapons"].startswith("Dolch")


@pytest.mark.parametrize("languages", [("en", "de"), ("de", "en")])
def test_sessions_in_two_languages_share_numbers_and_sides(languages):
    table = Bilingual(MELEE)
    for table.language in languages:
        table.add_sample("Orc")
    for table.language, side in {"de": "gegner", "en": "Foes"}.items():
        table.answer("add_figures", name="Rat", side=side)
    assert table.names("en") == ["Orc 1", "Orc 2", "Rat 1", "Rat 2"]
    assert table.names("de")[:2] == ["Ork 1", "Ork 2"]
    assert len(table.fight.sides()) == 1
    assert set(table.names("de", key="side")) == {"Gegner"}


def test_an_ally_who_was_the_last_of_its_side_returns_to_the_apps_side():
    table = Bilingual(MELEE)
    table.add_sample("Trantor")
    table.add_sample("Orc")
    table.answer("befriend", "Orc", stays=1)
    assert table.names("de", key="side") == ["Helden", "Helden"]
    orc = table.id("Orc")
    table.amend(lambda draft: roster.change(MELEE, draft, draft.fight.figures[orc], side="Foes"))
    assert table.names("de", key="side") == ["Helden", "Gegner"]


def test_a_shown_name_keeps_the_apps_name_secret_in_every_language():
    table = Bilingual(ZONES, "high-priest")
    table.answer("edit_figure", "High priest", shown_name="Orc")
    table.answer("begin")
    table.answer("adjust", figures=[table.id("High priest")], amount="1")
    seen = table.read("de", ANNA)
    assert "priest" not in json.dumps(seen).lower()
    assert seen["log"][-1].startswith("Orc ")
    assert table.read("de")["log"][-1].startswith("Hohepriester ")


def test_maimed_parts_add_up_across_languages():
    table = Bilingual(ZONES, "high-priest")
    ranger = table.id("Ranger")
    for language, part in {"en": harm._ARM, "de": harm._LEG}.items():

        def maim(draft, part=part):
            harm._maim(draft, draft.fight.figures[ranger], part)

        table._take(play.amend(ZONES, table.fight, maim, table.die, catalogue(language)))
    maimings = harm.maimings_of(table.figure("Ranger"))
    assert (voice("en")(maimings), voice("de")(maimings)) == ("arm, leg", "Arm, Bein")


def test_a_new_border_takes_the_obstacle_that_its_form_showed():
    table = Bilingual(ZONES, "high-priest")
    table.language = "de"
    bank, clearing, ledge, *_ = [zone.id for zone in table.fight.state.zones]
    table.answer("set_border", start=bank, end=clearing, actions=2)
    table.answer("set_border", start=bank, end=ledge, obstacle="Bach")
    assert voice("en")(table.fight.state.borders[-1].label) == "Stream"


@pytest.mark.parametrize(("language", "typed"), [("en", "Orc"), ("de", "Ork")])
@pytest.mark.parametrize("how", ["added", "edited"])
def test_a_disguise_holds_in_every_language(language, typed, how):
    table = Bilingual(MELEE, "five-orcs")
    table.language = language
    if how == "added":
        table.answer("add_figures", name="Vampire", shown_name=typed)
    else:
        table.answer("add_figures", name="Vampire")
        table.answer("edit_figure", "Vampire", shown_name=typed)
    table.answer("begin")
    assert table.names("de", ANNA)[-2:] == ["Ork 5", "Ork 6"]
    assert table.names("en", ANNA)[-2:] == ["Orc 5", "Orc 6"]
    table.answer("spread")
    log = " ".join(table.read("de", ANNA)["log"])
    assert "Ork 6" in log
    assert "Orc" not in log
