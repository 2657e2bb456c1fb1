"""What pages do for Safari's sake. tests/browser/test_safari.py has the scripts' part."""

import re
from pathlib import Path

from django.test import Client

from combat.views.preferences import MAX_COOKIE_LENGTH
from tests.web.browser import Browser

ROOT = Path(__file__).parents[2]


def test_language_and_theme_come_as_cookies_of_the_server():
    browser = Client()
    for name, value in (("language", "de"), ("theme", "light")):
        assert browser.post("/preferences", {name: value}).cookies[name]["max-age"] > 14 * 86400
    assert '<html lang="de" data-theme="light"' in browser.get("/").text


def test_settings_that_fit_no_cookie_are_refused():
    reply = Client().post("/preferences", {"preferences": "x" * (MAX_COOKIE_LENGTH + 1)})
    assert (reply.status_code, "preferences" in reply.cookies) == (413, False)


def test_a_photo_is_asked_for_as_jpeg_first(group):
    assert 'accept="image/jpeg,' in Browser(group.anna).read("talk")


def test_hyphens_have_their_prefix():
    for sheet in [*ROOT.glob("static/css/*.css"), *ROOT.glob("rules/*/assets/*.css")]:
        styles = sheet.read_text(encoding="utf-8")
        assert len(re.findall(r"(?<!-)hyphens:", styles)) == styles.count("-webkit-hyphens:"), sheet
