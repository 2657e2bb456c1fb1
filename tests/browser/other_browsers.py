"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind the same few calls.

with firefox(folder) as page:  # or webkit(folder)
    page.goto(link)
    page.wait_for("#status[data-state=live]")
    page.screenshot("phone.png")
"""

import base64
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
from abc import ABC, abstractmethod
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import NoSuchFrameException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from websockets.sync.client import connect

from tests.browser.screens import PHONE
from tests.server import ROOT, SEEDED, Server, free_port, listens, missing, wait_until

PHONE_SIZE = (PHONE["viewport"]["width"], PHONE["viewport"]["height"])
REPLY_SECONDS = 60
# WebKit's window cannot be narrower than its toolbar, which is too wide for a phone.
SLIM_TOOLBAR = "button, entry { min-width: 0; padding: 0; margin: 0; }"

# Under remote control, Firefox turns off updates and most reports by itself. These are the rest.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Page(ABC):
    """One tab. Clicks and keys are real input, so they miss what is covered or out of reach."""

    @abstractmethod
    def goto(self, address): ...

    @abstractmethod
    def run(self, script, *arguments):
        """Run a function's body, which gets `arguments` and may `return` plain data."""

    @abstractmethod
    def click(self, selector): ...

    @abstractmethod
    def type(self, text):
        """Into what has the focus. A line break presses Enter."""

    @abstractmethod
    def errors(self):
        """The script errors and CSP reports of every page so far."""

    @abstractmethod
    def forget_errors(self): ...

    @abstractmethod
    def _png(self): ...

    def screenshot(self, path):
        Path(path).write_bytes(self._png())

    def wait_for(self, selector):
        def is_there():
            # WebKit drops a script that meets a change of page.
            with suppress(NoSuchFrameException):
                return self.run("return document.querySelector(arguments[0]) !== null", selector)
            return False

        wait_until(is_there, selector)


class Firefox(Page):
    """Speaks WebDriver BiDi. Selenium would need geckodriver, which Debian does not have."""

    def __init__(self, socket, size):
        self._socket = socket
        self._numbers = itertools.count()
        self._errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        viewport = {"width": size[0], "height": size[1]}
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def goto(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def run(self, script, *arguments):
        call = f"(async function () {{ {script}\n}})(...{json.dumps(arguments)})"
        result = self._evaluate(f"{call}.then((value) => JSON.stringify(value ?? null))")
        return json.loads(result["value"])

    def click(self, selector):
        self.wait_for(selector)
        self.run(
            "document.querySelector(arguments[0]).scrollIntoView({block: 'nearest'})", selector
        )
        element = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        self._perform(
            "pointer",
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )

    def type(self, text):
        keys = text.replace("\n", webdriver.Keys.ENTER)
        strokes = [{"type": move, "value": key} for key in keys for move in ("keyDown", "keyUp")]
        self._perform("key", *strokes)

    def errors(self):
        # Events are read only on the way to a reply.
        self.run("")
        return list(self._errors)

    def forget_errors(self):
        self.run("")
        self._errors.clear()

    def _png(self):
        shot = self._send("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(shot["data"])

    def _evaluate(self, expression):
        target = {"context": self._tab}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(REPLY_SECONDS))).get("id") != number:
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        assert message["type"] == "success", f"{method}: {message['error']}: {message['message']}"
        return message["result"]


class WebKit(Page):
    def __init__(self, driver, size):
        self._driver = driver
        toolbar = self.run("return outerHeight - innerHeight")
        driver.set_window_size(size[0], size[1] + toolbar)

    def goto(self, address):
        self._driver.get(address)
        # The driver may return before the page's modules have run.
        wait_until(lambda: self.run("return document.readyState") == "complete", address)

    def run(self, script, *arguments):
        return self._driver.execute_script(script, *arguments)

    def click(self, selector):
        self.wait_for(selector)
        self._driver.find_element(By.CSS_SELECTOR, selector).click()

    def type(self, text):
        self._driver.switch_to.active_element.send_keys(text.replace("\n", webdriver.Keys.ENTER))

    def errors(self):
        noted = self.run("return sessionStorage.errors")
        assert noted, "WebKit's errors are known only for the pages of a `listening_server`"
        return json.loads(noted)

    def forget_errors(self):
        self.run("sessionStorage.errors = '[]'")

    def _png(self):
        return self._driver.get_screenshot_as_png()


def listening_server(data_dir):
    """A server with seeded dice, whose pages note their errors for WebKit's sake."""
    *python, serve = SEEDED
    install = "from tests.browser import error_listener; error_listener.install()"
    return Server(data_dir, command=(*python, f"{install}\n{serve}"), PYTHONPATH=ROOT)


@contextmanager
def firefox(folder, size=PHONE_SIZE):
    """`folder` is an empty one, for the profile and the log."""
    program = _program("Firefox", "firefox-esr", "firefox-esr", "firefox")
    profile = Path(folder) / "profile"
    profile.mkdir(parents=True)
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in QUIET_FIREFOX.items()]
    (profile / "user.js").write_text("\n".join(lines))
    port = free_port()
    command = [program, "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", str(port)]
    # Without this, a release build ignores the preference that turns its remote settings off.
    local = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with _running(command, Path(folder) / "firefox.log", lambda: listens(port), **local):
        address = f"ws://127.0.0.1:{port}/session"
        with connect(address, proxy=None, max_size=None, open_timeout=REPLY_SECONDS) as socket:
            yield Firefox(socket, size)


@contextmanager
def webkit(folder, size=PHONE_SIZE):
    """`folder` is an empty one, for the caches and the logs."""
    program = _program("WebKitWebDriver", "webkit2gtk-driver", "WebKitWebDriver")
    port = free_port()
    log = Path(folder) / "webkit.log"
    styles = Path(folder) / ".config/gtk-3.0/gtk.css"
    styles.parent.mkdir(parents=True)
    styles.write_text(SLIM_TOOLBAR)
    options = webdriver.WebKitGTKOptions()
    # A driver that is already running keeps Selenium from looking for one to download.
    address = f"http://127.0.0.1:{port}"
    direct = Proxy({"proxyType": ProxyType.DIRECT})
    config = ClientConfig(address, proxy=direct, timeout=REPLY_SECONDS)
    with (
        _display(Path(folder)) as display,
        _running([program, f"--port={port}"], log, lambda: listens(port), DISPLAY=display),
        webdriver.Remote(RemoteConnection(client_config=config), options=options) as driver,
    ):
        yield WebKit(driver, size)


@contextmanager
def _display(folder):
    """WebKitGTK has no headless mode. Xvfb picks a free display itself, so workers never clash."""
    command = [_program("Xvfb", "xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1920x1200x24"]
    log = folder / "xvfb.log"

    def number():
        return re.search(r"^(\d+)\n", log.read_text(), re.MULTILINE)

    with _running(command, log, number):
        yield f":{number()[1]}"


def _program(what, package, *names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing(what, f"Install it (apt install {package}).")
    return path


@contextmanager
def _running(command, log, is_ready, **extra):
    """Run a program with the log's folder as its home, and end it with all that it has started."""
    log.parent.mkdir(parents=True, exist_ok=True)
    # Nothing else is passed on, so that it meets no proxy and no desktop, and speaks English.
    env = {"PATH": os.environ["PATH"], "HOME": str(log.parent), "LANG": "C.UTF-8"} | extra
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=env, stdout=output, stderr=output, start_new_session=True
        )

    def has_started():
        assert process.poll() is None, log.read_text()
        return is_ready()

    try:
        wait_until(has_started, f"{command[0]} to start")
        yield
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
