"""Forms as a browser holds and sends them."""

import secrets
from html.parser import HTMLParser


class Forms(HTMLParser):
    """`found` holds each form's address, and what a browser would send there."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.source = self._select = self._textarea = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.found.append((attributes.get("hx-post"), {}))
            self.source = attributes.get("data-source")
        elif tag == "input" and "name" in attributes:
            if attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes:
                self._send(attributes["name"], attributes.get("value", ""))
        elif tag == "select":
            self._select = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            self._send(self._select, attributes["value"])
        elif tag == "textarea":
            self._textarea = attributes["name"]

    def handle_data(self, text):
        if self._textarea:
            self._send(self._textarea, text.removeprefix("\n").replace("\n", "\r\n"))

    def handle_endtag(self, tag):
        self._textarea = None

    def _send(self, name, value):
        if self.found:
            self.found[-1][1].setdefault(name, []).append(value)


class OpenForm:
    """The form in a dialog. Like a page, it keeps its key until the server has answered."""

    def __init__(self, browser, path):
        self.browser = browser
        self.typed = {}
        self._load(path)

    def _load(self, path):
        forms = Forms(self.browser.read(path))
        self.address, self.values = forms.found[0]
        self.source = forms.source
        self.key = secrets.token_hex(16)

    def reload(self):
        """What the page does after a 409. What was typed stays."""
        self._load(self.source)

    def type(self, **values):
        self.typed |= {f"value.{name}": str(value) for name, value in values.items()}
        return self

    def send(self):
        headers = {"HX-Request": "true"}
        if "token" not in self.values:
            headers["Idempotency-Key"] = self.key
        return self.browser.post(self.address, self.values | self.typed, headers=headers)

    def save(self):
        reply = self.send()
        assert reply.status_code == 204, reply.content.decode()
        return reply
