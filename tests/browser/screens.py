"""The group's pages, and how a person uses them."""

from functools import cached_property
from urllib.parse import urljoin

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

IN_THE_BACKGROUND = """
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));"""

# Playwright taps a figure or a field as soon as it is drawn. On a busy machine, no script listens
# to it by then, and the page holds back only the taps on buttons.
_NO_TAPS_BEFORE_THE_SCRIPTS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { pointer-events: none !important }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("DOMContentLoaded", () => { document.adoptedStyleSheets = []; });
}"""
# The gauge plays a hundred fights or more after each step, which takes a third of a test's time.
_NO_GAUGE = 'if (location.protocol !== "about:") localStorage.gauge = false'


class Screens:
    """`gm`, `anna` and `ben` open on first use. A script error or a CSP report fails the test."""

    def __init__(self, browser, group, *, gauge=False):
        self.browser = browser
        self.group = group
        self._gauge = gauge
        self.errors = []
        self._contexts = []

    @cached_property
    def gm(self):
        return _once_live(self.visit(self.group.gm, ""))

    @cached_property
    def anna(self):
        return self.seat(self.group.anna, PHONE)

    @cached_property
    def ben(self):
        return self.seat(self.group.ben, PHONE)

    @property
    def everyone(self):
        return [self.gm, self.anna, self.ben]

    def blank(self, device=PHONE, **options):
        options = {"color_scheme": "dark", "reduced_motion": "reduce"} | device | options
        context = self.browser.new_context(**options)
        self._contexts.append(context)
        context.add_init_script(_NO_TAPS_BEFORE_THE_SCRIPTS)
        if not self._gauge:
            context.add_init_script(_NO_GAUGE)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_violation)
        return page

    def seat(self, person, device=PHONE, **options):
        page = self.blank(device, **options)
        page.goto(person.link)
        if "/evening" in page.url:
            page.locator(".places-bar a").first.click()
        return _once_live(page)

    def visit(self, person, path, device=LAPTOP, **options):
        """A page below the person's table, without loading the fight on the way there."""
        page = self.blank(device, **options)
        page.request.get(person.link, max_redirects=0)
        page.goto(urljoin(person.link, f"/t/{person.code}/{path}".rstrip("/")))
        return page

    def shared_screen(self, person, device=LAPTOP, **options):
        return _once_live(self.visit(person, "screen", device, **options))

    def catch_up(self, *pages):
        """Wait until these pages, or all three, show the table's present version."""
        version = str(self.group.gm.version())
        for page in pages or self.everyone:
            expect(page.locator("#version input")).to_have_value(version)

    def submit(self, form):
        """Tap a form's button, and wait until the answer is taken and that page shows it."""
        with form.page.expect_response("**/answer") as reply:
            button_of(form).click()
        assert reply.value.status == 204, reply.value.text()
        self.catch_up(form.page)

    def play(self, steps):
        """Everyone accepts the defaults on their own screen, so often or to the end."""
        for _ in range(steps):
            self.catch_up()
            if self.gm.locator(".summary").count():
                return
            page = next(one for one in reversed(self.everyone) if asked(one).count())
            with page.expect_response("**/answer") as reply:
                button_of(asked(page)).press("Enter")
            assert reply.value.status == 204, reply.value.text()

    def play_to_the_end(self):
        self.play(1500)
        assert self.gm.locator(".summary").count(), "the fight does not end"

    def close(self):
        for context in self._contexts:
            context.close()

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def _once_live(page):
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    # After a click, the socket can be up before the script for the keys has loaded.
    page.wait_for_load_state()
    return page


def asked(page, kind=None):
    """The required prompts that are open on this page's panel."""
    return page.locator("#panel form.required" + (f"[data-kind={kind}]" if kind else ""))


def button_of(form):
    return form.locator(".submit [data-label]")


def use_own_dice(form):
    """Bring up the boxes for real dice, unless this browser remembers them."""
    if "own-dice" not in form.page.locator("body").get_attribute("class"):
        form.locator("[data-own-dice]").click()


def question(page, kind, text=""):
    """The form of a required prompt: the one in view, or one that waits behind it."""
    form = asked(page, kind).filter(has_text=text)
    if form.count():
        return form
    page.locator(f"#panel .folded[data-kind={kind}]", has_text=text).locator("button").last.click()
    return _dialog_form(page, kind)


def choose(form, label, field="action"):
    """Tap the choice that does this, or is called this, among the other options if need be."""
    choices = form.locator(f'[data-field="{field}"]')
    if choices.locator(".targets.open").count():
        form.locator("[data-back]").click()
    fitting = f'label.chip:has([data-deed="{label}"]), .chip:has(b:text-is("{label}"))'
    chip = choices.locator(f'{fitting}, .rare[data-of="{label}"] .chip').first
    if verb := chip.evaluate("chip => chip.closest('.targets:not(.rare)')?.dataset.of"):
        choices.locator(f'[data-verb="{verb}"]').click()
    elif not chip.is_visible():
        choices.locator("summary").click()
    chip.click()


def line_of(page, name):
    """A figure's line in the roster."""
    return page.locator("#figures button").filter(has=page.get_by_text(name, exact=True))


def count_taps(page):
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    return lambda: page.evaluate("window.taps")


def open_tool(page, kind):
    """Open one of the seat's tools, and return its form."""
    button = page.locator(f"#tools button[data-kind={kind}]").first
    if not button.is_visible():
        page.locator("#more-tools summary, #latest button").click()
    button.click()
    return _dialog_form(page, kind)


def inspect(page, name, kind):
    """Open a figure's inspector and press a button. Returns its form, if the prompt has fields."""
    line_of(page, name).dblclick()
    page.locator(f"dialog[open] button[data-kind={kind}]").click()
    return _dialog_form(page, kind)


def _dialog_form(page, kind):
    return page.locator(f"dialog[open] form[data-kind={kind}]")
