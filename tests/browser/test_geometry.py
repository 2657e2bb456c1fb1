"""At every step and on every screen, what matters is in view, uncovered and whole."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import scenes

CHECK = Path(__file__).with_name("geometry.js").read_text(encoding="utf-8").strip().rstrip(";")

SCREENS = [
    ("anna", scenes.SMALL_PHONE, "de"),
    ("ben", scenes.SMALL_PHONE, "en"),
    ("anna", scenes.PHONE, "en"),
    ("ben", scenes.TABLET, "de"),
    ("gm", scenes.TABLET, "en"),
    ("gm", scenes.LAPTOP, "de"),
    ("gm", scenes.TELEVISION, "en"),
    ("screen", scenes.TELEVISION, "de"),
    ("screen", scenes.SMALL_TELEVISION, "en"),
]


class Screen:
    def __init__(self, screens, who, device, language):
        self.who = who
        self.person = getattr(screens.group, who, screens.group.gm)
        seat = screens.shared_screen if who == "screen" else screens.seat
        self.page = seat(self.person, device, locale=language)
        self.width = device["viewport"]["width"]
        self.name = f"{who} at {self.width} in {language}"

    def problems(self, fight):
        """`fight` is the GM's view."""
        wanted = {"figures": self._figures(fight), "selectors": self._selectors(fight)}
        return [f"{self.name}: {problem}" for problem in self.page.evaluate(CHECK, wanted)]

    def _figures(self, fight):
        standing = [one for one in fight["figures"] if not one["beaten"]]
        if self.who != "gm":
            standing = [one for one in standing if not one["hidden"]]
        if fight["finished"]:
            # The ending has one line for those who differ only in their numbers.
            standing = [one for one in standing if one["player"] or not one["suffix"]]
        if fight["ruleset"] == "melee" and self.width < 500 and not fight["finished"]:
            own = {one["id"] for one in standing if one["seat"] == self.person.seat}
            for engagement in fight["board"]["engagements"]:
                fighters = {engagement["lone"], *engagement["many"]}
                if own & fighters:
                    own |= fighters
            standing = [one for one in standing if one["id"] in own]
        return {one["id"]: one["name"] for one in standing}

    def _selectors(self, fight):
        selectors = [".summary h2", ".summary .crowd"] if fight["finished"] else [".clock"]
        if self.who == "screen":
            return selectors if fight["finished"] else [*selectors, ".outcome span"]
        if any(one["required"] and one["seat"] == self.person.seat for one in fight["prompts"]):
            selectors.append("#panel .act")
        if self.who == "gm":
            return [*selectors, "#log section:first-of-type li:first-child"]
        return [*selectors, "#mine .value", "#latest button > :is(strong, span)"]


def play_and_look(screens, scene, steps):
    group = screens.group
    scenes.SCENES[scene](group)
    opened = [Screen(screens, *screen) for screen in SCREENS]
    problems = []
    for step in range(steps):
        screens.catch_up(*(screen.page for screen in opened))
        fight = group.gm.fight()
        problems += [f"step {step}, {one}" for screen in opened for one in screen.problems(fight)]
        if fight["finished"]:
            break
        group.gm.play_defaults(1)
    assert not problems, "\n".join(problems[:40])
    return fight


@pytest.mark.gauge
@pytest.mark.parametrize("example", ["five-orcs", "back-to-back", "high-priest"])
def test_every_step_of_an_example_fits_every_screen(screens, example):
    assert play_and_look(screens, example, steps=400)["finished"]


def test_a_round_of_the_initiative_example_fits_every_screen(screens):
    assert play_and_look(screens, "goblin-ambush", steps=13)["clock"] == "Round 2"


@pytest.mark.parametrize("device", [scenes.SMALL_TELEVISION, scenes.TELEVISION])
def test_a_list_of_thirty_fits_a_television_and_on_a_phone_follows_the_turn(screens, group, device):
    scenes.horde(group)
    television = Screen(screens, "screen", device, "de")
    phone = screens.seat(group.anna, scenes.SMALL_PHONE)
    for _ in range(3):
        group.gm.play_defaults(9)
        screens.catch_up(television.page, phone)
        assert television.problems(group.gm.fight()) == []
        expect(phone.locator(".place.active")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("crowd", ["brawl", "circle"])
def test_a_crowd_fits_every_screen(screens, crowd):
    play_and_look(screens, crowd, steps=14)


@pytest.mark.parametrize("device", [scenes.SMALL_TELEVISION, scenes.TELEVISION])
def test_thirty_figures_fit_a_television_with_large_pieces(screens, group, device):
    scenes.brawl(group)
    for name in ("Skeleton", "Giant spider", "Ogre", "Pikeman"):
        group.gm.answer("add_figures", name=name, count=3, side="Pack")
    group.gm.answer("add_figures", name="Young dragon", side="Pack", is_boss=True)
    group.gm.play_defaults(5)
    screen = Screen(screens, "screen", device, "de")
    fight = group.gm.fight()
    assert (len(fight["figures"]), screen.problems(fight)) == (30, [])
    widths = [one.bounding_box()["width"] for one in screen.page.locator(".zone .plate").all()]
    assert min(widths) >= device["viewport"]["width"] / 45


def test_the_check_notices_a_covered_piece_a_broken_name_and_a_button_out_of_view(screens, group):
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(until=lambda _: group.anna.required())
    screen = Screen(screens, "anna", scenes.SMALL_PHONE, "en")
    fight = group.gm.fight()
    assert screen.problems(fight) == []
    screen.page.evaluate(
        """() => {
            const style = (selector, css) => document.querySelector(selector).style.cssText = css;
            style(".piece > b", "width: 1em; min-width: 0; overflow-wrap: anywhere");
            style("#panel .act", "position: relative; top: 400px");
            style("#overlay", "pointer-events: all; left: 50%");
        }"""
    )
    found = "\n".join(screen.problems(fight))
    for expected in ("broken: ", ".act is not in view", "High priest is not in view"):
        assert expected in found
