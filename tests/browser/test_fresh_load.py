"""Whatever is played, and whatever the network loses, a live page equals a fresh load of it."""

from difflib import unified_diff
from random import Random

import pytest
from playwright.sync_api import expect

from rules.registry import RULESETS
from tests.browser.screens import LAPTOP, PHONE
from tests.server import wait_until

ROUNDS = 5
MOVES = 12

# It leaves out what is meant to depend on a page's past: how the board was fitted, the lines that
# follow from that, and which tips have been seen.
DESCRIBE_REGIONS = """() => {
    const lines = [document.getElementById("have").value];
    function describe(node, depth) {
        if (node.nodeType === Node.TEXT_NODE) {
            if (node.data.trim()) lines.push(depth + node.data.trim());
            return;
        }
        const own = node.closest("#coach") ? ["style", "hidden"] : ["style"];
        const attributes = [...node.attributes].filter(({ name }) => !own.includes(name));
        const written = attributes.map(({ name, value }) => `${name}="${value}"`).sort();
        const state = node.matches("input, select, textarea") ? [node.value, node.checked] : [];
        lines.push(depth + [node.nodeName, ...written, ...state].join(" "));
        if (node.matches(".lines")) return;
        for (const child of node.childNodes) describe(child, `${depth} `);
    }
    for (const region of document.querySelectorAll("[data-region]")) describe(region, "");
    return lines;
}"""


class PoorNetwork:
    """Carries a page's socket. It loses a frame now and then, and can cut the connection."""

    def __init__(self, page, random):
        self.lost = self.connections = 0
        self.loss = 0
        self._random = random
        page.route_web_socket("**/ws/**", self._carry)

    def _carry(self, socket):
        self.connections += 1
        self._ends = socket, socket.connect_to_server()
        self._ends[1].on_message(lambda frame: self._pass_on(frame, socket))

    def _pass_on(self, frame, socket):
        # How many frames come depends on timing, so chance alone may lose none.
        is_first_loss = self.loss and not self.lost
        if is_first_loss or self._random.random() < self.loss:
            self.lost += 1
        else:
            socket.send(frame)

    def cut(self):
        for end in self._ends:
            end.close()


def answer_any(group, random, *, required):
    """Some prompt, with some of its choices at random. The rules may refuse the combination."""
    prompts = [one for one in group.gm.encounter()["prompts"] if one["required"] == required]
    kinds = sorted({one["kind"] for one in prompts} - {"end_fight"})
    if not kinds:
        return
    kind = random.choice(kinds)
    prompt = random.choice([one for one in prompts if one["kind"] == kind])
    values = {}
    for field in prompt["fields"]:
        if field["type"] == "choice" and field["choices"] and random.random() < 0.5:
            values[field["name"]] = random.choice(field["choices"])["value"]
        elif field["type"] == "text" and not field["default"] and random.random() < 0.7:
            values[field["name"]] = random.choice(["Wolf", "<b>Bär</b>"])
    group.gm.send(prompt, values)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_after_any_steps_undos_lost_frames_and_reconnects(screens, group, ruleset):
    random = Random(ruleset)
    pages = [screens.blank(LAPTOP), screens.blank(PHONE), screens.blank(LAPTOP)]
    networks = [PoorNetwork(page, Random(f"{ruleset} {n}")) for n, page in enumerate(pages)]
    for page, person in zip(pages, (group.gm, group.anna, group.ben), strict=True):
        page.goto(person.link)
    pages[0].get_by_role("link", name="Fight").click()
    expect(pages[0].locator("#status")).to_have_attribute("data-state", "live")
    pages[2].goto(f"{pages[2].url}/screen")
    fresh_pages = [page.context.new_page() for page in pages]
    for page in pages:
        page.evaluate("window.neverReloaded = true")
    group.gm.start(ruleset, next(iter(RULESETS[ruleset].examples)))

    moves = {
        lambda: answer_any(group, random, required=True): 9,
        lambda: answer_any(group, random, required=False): 6,
        group.gm.undo: 3,
        group.gm.redo: 1,
        lambda: group.anna.say("Now!", roll="d6"): 1,
    }
    for turn in range(ROUNDS):
        # A reconnect sends whole regions, which would cover up a wrong swap before it.
        is_poor = turn % 2 == 1
        for network in networks:
            network.loss = 0.2 if is_poor else 0
        for number, move in enumerate(random.choices([*moves], [*moves.values()], k=MOVES)):
            move()
            if is_poor and number == MOVES // 2:
                random.choice(networks).cut()
            # The networks carry frames only while Playwright runs.
            pages[0].wait_for_timeout(20)
        for network in networks:
            network.loss = 0
        screens.catch_up(*pages)
        for page in pages:
            expect(page.locator("#status")).to_have_attribute("data-state", "live")
        for page, fresh in zip(pages, fresh_pages, strict=True):
            assert_equals_a_fresh_load(page, fresh)

    assert all(page.evaluate("window.neverReloaded") for page in pages)
    assert all(network.lost and network.connections > 1 for network in networks)


def assert_equals_a_fresh_load(page, fresh):
    fresh.goto(page.url)
    expect(fresh.locator("#status")).to_have_attribute("data-state", "live")
    # Talk and who is online have no version to wait for.
    wait_until(lambda: page.input_value("#have") == fresh.input_value("#have"), "the same digests")
    loaded, pushed = fresh.evaluate(DESCRIBE_REGIONS), page.evaluate(DESCRIBE_REGIONS)
    assert len(loaded) > 50
    assert pushed == loaded, "\n".join(unified_diff(loaded, pushed, "loaded", "pushed", n=1))
    fresh.goto("about:blank")
