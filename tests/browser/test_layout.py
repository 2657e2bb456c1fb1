"""Long words, many seats and names from right to left leave everything whole and in order."""

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.test_zones import attack

# Those of the elements that reach out of the closest `frame` round them, or out of the window.
_SPILLING = """(elements, frame) => elements.filter((element) => {
    const own = element.getBoundingClientRect();
    const frames = [element.parentNode.closest(frame).getBoundingClientRect()];
    frames.push(new DOMRect(0, 0, visualViewport.width, Infinity));
    return frames.some((box) => own.left < box.left - 1 || own.right > box.right + 1
        || own.top < box.top - 1 || own.bottom > box.bottom + 1);
}).map((element) => element.outerHTML.slice(0, 120))"""

# The words, and the numbers with their units, that are spread over more than one line.
_BROKEN = r"""(elements) => elements.flatMap((element) => {
    const broken = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/(\d+\s)?\p{L}+/gu)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
})"""

_LEFT_EDGES = """(element, texts) => texts.map((text) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(text));
    const range = new Range();
    const start = walker.currentNode.data.indexOf(text);
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + text.length);
    return range.getBoundingClientRect().left;
})"""

_IS_WIDE_ENOUGH = """(select) => {
    const width = select.offsetWidth;
    select.style.cssText = "width: auto; max-width: none; position: absolute";
    const needed = select.offsetWidth;
    select.style.cssText = "";
    return width >= needed - 1;
}"""


def spilling(page, selector, frame):
    expect(page.locator(selector).first).to_be_attached()
    return page.locator(selector).evaluate_all(_SPILLING, frame)


def test_a_group_with_a_waiting_member_and_hebrew_names_is_whole_and_in_order(screens, group):
    gm, hero, orc = group.gm, "דוד", "אורק"
    gm.start("melee", auto_rolls=False)
    gm.answer("add_figures", name=hero, seat=group.anna.seat)
    gm.answer("add_figures", name=orc, count=5)
    gm.answer("begin")
    gm.play_defaults(until=lambda _: gm.required()[0]["kind"] == "formation")
    for prompt in gm.required():
        names = [field["name"] for field in prompt["fields"] if field["type"] == "roll"]
        results = [2400] if len(names) == 1 else [1300, 1300, 1000, 1000, 1000]
        assert gm.send(prompt, dict(zip(names, results, strict=True))).status == 200
    gm.play_defaults(until=lambda _: gm.required()[0]["kind"] == "parry")

    laptop = screens.seat(gm, scenes.LAPTOP)
    for page in (laptop, screens.seat(group.anna, scenes.PHONE)):
        expect(page.locator(".man.waits")).to_have_count(1)
        assert spilling(page, ".groups .arc, .groups .label, .man", "svg") == []
    blow = laptop.locator(".blows li > span").first
    edges = blow.evaluate(_LEFT_EDGES, [orc, "→", hero, blow.locator("b").inner_text()])
    assert edges == sorted(edges)


def test_the_calculator_and_the_longest_names_fit_a_phone(screens, group, server):
    phone = screens.blank(scenes.PHONE, locale="de")
    results = "&".join(f"result-{row}=1100&attack-{row}=1300" for row in range(1, 6))
    phone.goto(f"{server.url}/calculator?defender=2400&{results}")
    assert spilling(phone, "main .card :is(input, select, table, .arc):visible", ".card") == []
    assert phone.locator("td select").first.evaluate(_IS_WIDE_ENOUGH)
    assert phone.locator("td input").first.evaluate("box => box.scrollWidth <= box.clientWidth")

    player = group.join("M" * 60)
    group.gm.start("zones")
    group.gm.answer("add_figures", name="W" * 60, seat=player.seat)
    group.gm.answer("add_figures", name="Rat")
    group.gm.answer("begin")
    phone = screens.seat(group.gm, scenes.PHONE, locale="de")
    table = phone.url
    for address in (f"{table}/party/zones", f"{table}/manage", table.replace("/t/", "/j/")):
        phone.goto(address)
        expect(phone.locator("main")).to_contain_text("M" * 60)
        assert spilling(phone, "main *:visible", ".card, main") == [], address
        assert phone.evaluate("document.documentElement.scrollWidth") == 390, address


def five_seats_at_a_bridge(group):
    gm = group.gm
    players = [*group.players, *map(group.join, ("Christiane", "Dominik", "Elisabeth"))]
    gm.start("zones")
    gm.answer("layout", layout="bridge")
    for player, name in zip(
        players, ("Mira", "Trantor", "Gloron", "Alrik", "Yasmina"), strict=True
    ):
        gm.answer("add_figures", name=name, seat=player.seat)
    gm.answer("add_figures", name="Rat", count=3)
    obstacle = {"obstacle": "Eingestürzte Befestigungsmauer", "actions": 2, "check": True}
    for prompt in gm.encounter()["prompts"]:
        if prompt["kind"] == "edit_border":
            assert gm.send(prompt, obstacle).status == 200
    gm.answer("begin", first=group.anna.seat)
    gm.play_defaults(4)


def test_five_seats_border_labels_and_a_long_message_are_whole(screens, group):
    five_seats_at_a_bridge(group)
    laptop = screens.seat(group.gm, scenes.LAPTOP, locale="de")
    phone = screens.seat(group.anna, scenes.PHONE, locale="de")
    television = screens.shared_screen(group.gm, scenes.SMALL_TELEVISION, locale="de")
    for page in (laptop, phone, television):
        assert spilling(page, ".border.hard", ".board") == []
        assert page.locator(".border.hard > :not(.sr-only)").evaluate_all(_BROKEN) == []
    for page in (laptop, television):
        assert spilling(page, "#strip li", "ol") == []

    for length in (10, 70, 500):
        text = ("The floor shakes, and dust falls from the ceiling. " * 10)[:length].strip()
        group.gm.say(text)
        newest = television.locator("#talk li").first
        expect(newest).to_contain_text(text)
        for part in (newest, television.locator(".outcome")):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_with_two_heroes_outnumbered_a_phone_shows_its_own_groups_first(screens, group):
    gm = group.gm
    gm.start("zones", outnumbered=True, auto_rolls=False)
    gm.answer("layout", layout="open_field")
    fields = {field["name"]: field for field in gm.prompt("add_figures")["fields"]}
    zone = fields["zone"]["choices"][1]["value"]
    for name, player in (("Knight", group.anna), ("Ranger", group.ben)):
        gm.answer("add_figures", name=name, seat=player.seat, stamina=99, zone=zone)
    gm.answer("add_figures", name="Goblin", count=8, stamina=30, zone=zone)
    gm.answer("begin", first="gm")
    for number in range(1, 9):
        attack(gm, f"Goblin {number}", "Knight" if number <= 4 else "Ranger")
        gm.play_defaults(until=lambda _: gm.required()[0]["kind"] in ("action", "order_many"))
    gm.play_defaults(until=lambda _: group.ben.required())

    for name, player in (("Ranger", group.ben), ("Knight", group.anna)):
        phone = screens.seat(player, scenes.PHONE)
        expect(phone.locator(".press")).to_have_count(2)
        expect(phone.locator(".press", has_text=f"round {name}")).to_be_in_viewport(ratio=0.99)
        for piece in phone.locator(".zone .piece").all():
            expect(piece).to_be_in_viewport(ratio=0.9)
