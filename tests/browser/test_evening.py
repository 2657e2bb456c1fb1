"""An evening of spells, potions and absences in each rule set, with every tap counted."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.screens import asked, button_of, choose, count_taps

GAMES = {
    "melee": {
        "hero": {"condition": 9000, "stamina": 3000, "attack": 1500, "parry": 2500},
        "orc": {"condition": 2500},
        "fire": "-600",
        "heal": "+400",
        "bonus": "+200",
    },
    "zones": {
        "hero": {"stamina": 200, "armour": 3, "skill": 2},
        "orc": {"stamina": 25, "morale": 12, "minor": True},
        "fire": "-6",
        "heal": "+4",
        "bonus": "+1",
    },
}
HEROES = ("Mira", "Tom", "Bo")


class Evening:
    """Anna plays Mira and Tom, and Ben plays Bo. Scenes are set through the JSON routes."""

    def __init__(self, screens, key):
        self.screens = screens
        self.group = screens.group
        self.game = GAMES[key]
        self.key = key

    def set_the_scene(self):
        gm, game = self.group.gm, self.game
        gm.start(self.key)
        for name, seat in zip(HEROES, ("s1", "s1", "s2"), strict=True):
            gm.answer("add_figures", name=name, seat=seat, **game["hero"])
        gm.answer("add_figures", name="Orc", count=7, **game["orc"])
        fireball = {"targets": "area", "range": 2, "check": "halves", "health": game["fire"]}
        gm.answer("add_ability", "Mira", name="Fireball", uses=1, **fireball)
        gm.answer("add_ability", "Mira", name="Potion", targets="self", health=game["heal"], uses=1)
        blessed = {"text": "blessed", "modifies": "attack", "amount": game["bonus"], "duration": 3}
        blessing = {"targets": "several", "affects": "allies", "range": 1, "uses": 1}
        gm.answer("add_ability", "Mira", name="Blessing", **blessing, **blessed)
        gm.answer("add_figures", name="Rider", count=2, arrives=3)
        gm.answer("settings", auto_rolls=False)
        gm.answer("begin")
        if self.key == "melee":
            # Five orcs face Mira, so that her engagement is the crowd for the fireball.
            self._spread_five_on_mira()
        gm.answer("settings", auto_rolls=True)
        self.blessed = blessed

    def _spread_five_on_mira(self):
        prompt = self.group.gm.prompt("spread")
        foes = [self.id("Mira")] * 5 + [self.id("Tom"), self.id("Bo")]
        values = {field["name"]: foe for field, foe in zip(prompt["fields"], foes, strict=True)}
        assert self.group.gm.send(prompt, values).status == 200

    def id(self, name):
        return self.group.gm.figure(name)["id"]

    def health(self, name):
        return self.group.gm.figure(name)["meters"][0]["value"]

    def lines(self, kind):
        return [line for line in self.group.gm.fight()["log"] if line["kind"] == kind]

    def play_until(self, fits):
        """Take defaults, but spend no ability, until some required prompt fits."""
        for _ in range(300):
            prompts = self.group.gm.required()
            if found := [prompt for prompt in prompts if fits(prompt)]:
                self.screens.catch_up()
                return found[0]
            values = {}
            for field in prompts[0]["fields"]:
                if str(field["default"]).startswith("ability:"):
                    values[field["name"]] = field["choices"][0]["value"]
            assert self.group.gm.send(prompts[0], values).status == 200
        raise AssertionError("it never came to that")

    def miras_form(self):
        mira = self.id("Mira")

        def offers_abilities(prompt):
            names = [field["name"] for field in prompt["fields"]]
            return prompt["figure"] == mira and "action" in names

        self.play_until(offers_abilities)
        form = asked(self.screens.anna).filter(has_text="Potion")
        if form.count():
            return form
        # Tom's question came first, and hers waits behind it.
        self.screens.anna.locator("#panel .up-next").click()
        return self.screens.anna.locator("#dialog form")

    @contextmanager
    def at_most(self, limit, page):
        """Typing into a field counts through the tap that focuses it."""
        self.screens.catch_up()
        before = page.evaluate("window.taps")
        yield
        self.screens.catch_up()
        assert 0 < page.evaluate("window.taps") - before <= limit


def pick(form, field, label):
    chips = form.locator(f'[data-field="{field}"] .chip')
    chips.filter(has_text=re.compile(f"^\\W*(Use )?{label}")).first.click()


def type_into(form, field, text):
    form.locator(f'[name="value.{field}"]').click()
    form.page.keyboard.type(text)


def press(page, selector):
    with page.expect_response("**/answer") as reply:
        page.locator(selector).first.click()
    assert reply.value.status == 204, reply.value.text()


@pytest.mark.parametrize("key", GAMES)
def test_an_evening_takes_few_taps(screens, key):
    evening = Evening(screens, key)
    evening.set_the_scene()
    gm, anna = screens.gm, screens.anna
    count_taps(gm)
    count_taps(anna)
    dialog = gm.locator("dialog[open] form")
    fire = -int(evening.game["fire"])

    orcs = [f"Orc {number}" for number in range(1, 6)]
    before = [evening.health(orc) for orc in orcs]
    with evening.at_most(10, gm):
        gm.locator("#tools [data-kind=adjust]").click()
        for orc in orcs:
            pick(dialog, "figures", orc)
        for orc in orcs[:2]:
            pick(dialog, "halved", orc)
        type_into(dialog, "amount", evening.game["fire"])
        screens.submit(dialog)
    lost = [old - evening.health(orc) for old, orc in zip(before, orcs, strict=True)]
    assert lost == [fire // 2, fire // 2, fire, fire, fire]

    with evening.at_most(1, gm):
        evening.play_until(lambda prompt: prompt["kind"] == "reserves")
        screens.submit(asked(gm, "reserves"))
    expect(anna.locator("#figures")).to_contain_text("Rider 2")

    form = evening.miras_form()
    with evening.at_most(3, anna):
        choose(form, "Fireball")
        expect(button_of(form)).to_contain_text("Use Fireball: ")
        screens.submit(form)
    assert len(evening.lines("ability.resisted") + evening.lines("ability.not_resisted")) >= 5

    form = evening.miras_form()
    with evening.at_most(2, anna):
        choose(form, "Potion")
        screens.submit(form)
    assert evening.lines("harm.healed")

    form = evening.miras_form()
    with evening.at_most(5, anna):
        choose(form, "Blessing")
        for hero in HEROES:
            form.locator('[data-field="ability_2_aim"]').get_by_label(hero).check()
        screens.submit(form)
    expect(screens.ben.locator("#figures .mark", has_text="blessed")).to_have_count(3)

    # The GM blesses them by hand too, with a condition that has been used before.
    screens.group.gm.answer("add_condition", "Orc 1", **evening.blessed | {"text": "inspired"})
    with evening.at_most(5, gm):
        gm.locator("#figures .figure", has_text="Mira").click()
        gm.locator("#selection [data-kind=add_condition]").click()
        pick(dialog, "recent", "inspired")
        dialog.get_by_label("For everyone on this side").click()
        screens.submit(dialog)
    expect(screens.ben.locator("#figures .mark", has_text="inspired")).to_have_count(4)

    evening.play_until(lambda prompt: prompt["seat"] == "s2")
    with evening.at_most(1, gm):
        press(gm, "#panel .away:has-text('Ben')")
    for _ in range(15):
        assert "s2" not in [prompt["seat"] for prompt in screens.group.gm.required()]
        screens.group.gm.play_defaults(1)

    with evening.at_most(2, gm):
        gm.locator("#tools [data-kind=play_on]").click()
        screens.submit(dialog)
    expect(anna.locator(".summary")).to_be_visible()
