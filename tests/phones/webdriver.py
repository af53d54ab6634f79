"""Debian's Firefox and WebKit, driven by WebDriver commands. Playwright needs builds of its own."""

import base64
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from facetop.phones import LOOPBACK
from tests.kit import need

PATIENCE_S = 45
# Each command's name in Firefox's Marionette protocol, and its path in WebDriver's HTTP.
COMMANDS = {
    "session": ("NewSession", "/session"),
    "resize": ("SetWindowRect", "/session/{session}/window/rect"),
    "go": ("Navigate", "/session/{session}/url"),
    "run": ("ExecuteScript", "/session/{session}/execute/sync"),
    "find": ("FindElement", "/session/{session}/element"),
    "type": ("ElementSendKeys", "/session/{session}/element/{id}/value"),
    "click": ("ElementClick", "/session/{session}/element/{id}/click"),
    "screenshot": ("TakeScreenshot", "/session/{session}/screenshot"),
}


class CommandFailed(Exception):
    """The browser refused a command, as for an element that is not there yet."""


def until(condition, *passing_errors):
    """Wait for a condition, which may raise `passing_errors` meanwhile, and return its value."""
    last_error = None
    for _ in range(20 * PATIENCE_S):
        try:
            if value := condition():
                return value
        except passing_errors as error:
            last_error = error
        time.sleep(0.05)
    pytest.fail(f"it never got there: {last_error}")


class Page:
    """A browser's one page, in as narrow a window as it allows. `call(command, **fields)` drives it."""

    def __init__(self, call):
        self._call = call
        call("session", capabilities={})
        call("resize", width=360, height=720)

    def goto(self, url):
        self._call("go", url=url)

    def evaluate(self, expression):
        return self._call("run", script=f"return {expression}", args=[])

    def act(self, command, selector, **fields):
        """Click an element or type into it, once it is there."""

        def done():
            # WebKit's driver does not scroll to an element that lies just below the window's edge.
            self.evaluate(f"document.querySelector('{selector}')?.scrollIntoView({{block: 'center'}})")
            (element,) = self._call("find", using="css selector", value=selector).values()
            self._call(command, id=element, **fields)
            return True

        until(done, CommandFailed)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._call("screenshot", full=False)))


@contextmanager
def _running(command, **settings):
    program = subprocess.Popen(command, env={**os.environ, **settings}, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(program.pid, signal.SIGTERM)
        program.wait()


@contextmanager
def webkit(language, folder):
    """A page of WebKitGTK with its files in `folder`. It speaks `language` if that is a locale here."""
    need("WebKitWebDriver", "xvfb-run")
    with socket.create_server((LOOPBACK, 0)) as probe:
        port, session = probe.getsockname()[1], {}

    def call(command, **fields):
        connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE_S)
        path = COMMANDS[command][1].format(session=session.get("sessionId"), id=fields.get("id"))
        connection.request(
            *(("GET", path) if command == "screenshot" else ("POST", path, json.dumps(fields)))
        )
        with connection.getresponse() as answer:
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise CommandFailed(value)
        if command == "session":
            session.update(value)
        return value

    driver = ["xvfb-run", "-a", "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"]
    with _running(driver, HOME=str(folder), TMPDIR=str(folder), LC_ALL=f"{language}.UTF-8"):
        yield until(lambda: Page(call), ConnectionRefusedError)


@contextmanager
def firefox(language, folder):
    """A page of Firefox in that language, with its profile in `folder`."""
    need("firefox-esr")
    # With no names to look up, it reaches nothing but our address.
    choices = {"intl.accept_languages": language, "marionette.port": 0, "network.dns.disabled": True}
    (folder / "user.js").write_text(
        "".join(f"user_pref({json.dumps(one)[1:-1]});\n" for one in choices.items())
    )

    def read():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def call(command, **fields):
        message = json.dumps([0, 1, f"WebDriver:{COMMANDS[command][0]}", fields]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = read()
        if error:
            raise CommandFailed(error)
        return result.get("value")

    with _running(["firefox-esr", "--headless", "--marionette", "--profile", folder], HOME=str(folder)):
        port = until(lambda: (folder / "MarionetteActivePort").read_text(), FileNotFoundError)
        with socket.create_connection((LOOPBACK, int(port)), PATIENCE_S) as connection:
            stream = connection.makefile("rb")
            read()  # its greeting
            yield Page(call)
