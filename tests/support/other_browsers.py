"""Debian's Firefox and WebKit, which Playwright cannot drive, each as one person's `Phone`."""

import os
import re
import socket
from contextlib import ExitStack, contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.processes import Process, find_program, free_port, wait_until

# Cards overlap, and a control that has just moved takes no pointer for a moment.
_EXPOSED_POINT = """
const element = document.querySelector(arguments[0]);
if (!element || element.getAnimations().some(({ playState }) => playState === "running")) return;
const { left, top, width, height } = element.getBoundingClientRect();
return [0.5, 0.3, 0.15]
  .map((part) => [Math.round(left + width * part), Math.round(top + height * part)])
  .find(([x, y]) => element.contains(document.elementFromPoint(x, y)));
"""


class Phone:
    """What the two share. Each has its own `run`, `resize` and `errors`."""

    def __init__(self, driver):
        self.driver = driver

    def enter_room(self, visitor, code):
        """With a scripted visitor's session."""
        self._go_to(f"{visitor.url}/health/live")
        for name, value in visitor.http.cookies.items():
            self.driver.add_cookie({"name": name, "value": value, "path": "/"})
        self._open(f"{visitor.url}/r/{code}/")
        self.wait_for("#room[data-live]")

    def enter_device_table(self, site, before=""):
        self._go_to(f"{site.url}/offline/unreachable/")
        self.run(before)
        self._open(f"{site.url}/offline/table/")
        self.wait_for("#room[data-live]")

    def wait_for(self, selector, text=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        wait_until(lambda: self.run(script, selector, text), f"{selector} {text}", seconds=30)

    def tap(self, selector):
        self._touch(self._point_on(selector))

    def drag(self, selector, up):
        x, y = self._point_on(selector)
        self._touch(*((x, y - up * step // 4) for step in range(5)))

    def _point_on(self, selector):
        return wait_until(lambda: self.run(_EXPOSED_POINT, selector), f"{selector} to take a tap")

    def _touch(self, *points):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 30} for x, y in points)
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self.pointer}}
        self._perform([finger | {"actions": [first, down, *rest, up]}])

    def _wait_for_size(self, width, height):
        script = "return [innerWidth, innerHeight]"
        wait_until(lambda: self.run(script) == [width, height], f"a page of {width} by {height}")


class Firefox(Phone):
    pointer = "touch"

    def _go_to(self, url):
        self.driver.navigate(url)

    _open = _go_to

    def run(self, script, *arguments, sandbox=None):
        """With no sandbox, it shares the page's own objects."""
        return self.driver.execute_script(script, arguments, sandbox=sandbox)

    def resize(self, width, height):
        """Its window cannot be as narrow as a phone, but the page's frame in it can."""
        self.driver.set_window_rect(width=width + 200, height=height + 200)
        script = "gBrowser.selectedBrowser.style.cssText = arguments[0]"
        with self.driver.using_context("chrome"):
            self.run(script, f"width: {width}px; height: {height}px", sandbox="system")
        self._wait_for_size(width, height)

    def errors(self):
        script = """
        return Services.console.getMessageArray()
          .filter((line) => line instanceof Ci.nsIScriptError && !line.isFromChromeContext)
          .filter(({ flags }) => flags === Ci.nsIScriptError.errorFlag)
          .map(({ message }) => message);
        """
        with self.driver.using_context("chrome"):
            lines = self.run(script, sandbox="system")
        return [line for line in lines if re.search("127.0.0.1|Security-Policy", line)]

    def _perform(self, actions):
        self.driver.actions.perform(actions)


class WebKit(Phone):
    pointer = "mouse"  # Its driver has no touch.

    def _go_to(self, url):
        self.driver.get(url)

    def _open(self, url):
        """Its driver shows no console, but a new window keeps its listeners for its first page."""
        script = """
        const page = open(arguments[0]), errors = (page.errors = []);
        page.addEventListener("error", ({ message }) => errors.push(message));
        page.addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
        page.addEventListener("securitypolicyviolation", (e) => errors.push(e.violatedDirective));
        """
        earlier = set(self.driver.window_handles)
        self.run(script, url)
        (opened,) = wait_until(lambda: set(self.driver.window_handles) - earlier, "its window")
        self.driver.switch_to.window(opened)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def resize(self, width, height):
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self._wait_for_size(width, height)

    def errors(self):
        return self.run("return window.errors")

    def _perform(self, actions):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": actions})


@contextmanager
def _dead_end():
    """A port that refuses everyone. As a browser's proxy, it keeps the browser to loopback."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def _at_home_in(folder):
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "LANG")}
    # With no bus named, each browser would start one that outlives it.
    return kept | {
        "HOME": str(folder),
        "NO_AT_BRIDGE": "1",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    }


@contextmanager
def running_firefox(folder):
    program, port = find_program("firefox-esr", "firefox", package="firefox-esr"), free_port()
    with ExitStack() as stack:
        nowhere = stack.enter_context(_dead_end())
        preferences = {
            "marionette.port": port,
            "network.proxy.type": 1,
            "network.proxy.socks": '"127.0.0.1"',
            "network.proxy.socks_port": nowhere,
            "network.proxy.allow_bypass": "false",
            "network.proxy.failover_direct": "false",
            "network.dns.disabled": "true",
            "dom.w3c_touch_events.enabled": 1,
            "ui.primaryPointerCapabilities": 1,  # Coarse, and with no hover.
            "ui.allPointerCapabilities": 1,
            # These only save CPU.
            "fission.autostart": "false",
            "dom.ipc.processPrelaunch.enabled": "false",
            "browser.newtabpage.enabled": "false",
            "layout.frame_rate": 20,
        }
        lines = (f'user_pref("{name}", {value});\n' for name, value in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--remote-allow-system-access"]
        log, home = folder / "firefox.log", _at_home_in(folder)
        process = Process([*command, "--profile", folder], log, env=home)
        stack.callback(process.kill)
        process.wait_for_output(f"Listening on port {port}")
        driver = Marionette(port=port)
        driver.start_session()
        stack.callback(driver.delete_session, send_request=False)
        yield Firefox(driver)


@contextmanager
def running_webkit(folder):
    program, port = find_program("WebKitWebDriver", package="webkit2gtk-driver"), free_port()
    screen = [find_program("Xvfb", package="xvfb"), "-displayfd", 1, "-screen", 0, "1600x1100x24"]
    with ExitStack() as stack:
        nowhere = stack.enter_context(_dead_end())
        display = Process([*screen, "-nolisten", "tcp"], folder / "screen.log")
        stack.callback(display.kill)
        number = wait_until(lambda: re.search(r"^(\d+)\n", display.output(), re.M), "a screen")[1]
        variables = {"DISPLAY": f":{number}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        log, home = folder / "webkit.log", _at_home_in(folder)
        # Its toolbar would keep the window wider than a phone.
        (theme := folder / ".config" / "gtk-3.0").mkdir(parents=True)
        (theme / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        process = Process([program, f"--port={port}"], log, env=home | variables)
        stack.callback(process.kill)
        wait_until(lambda: _is_listening(port), "WebKit's driver")
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        options.add_argument("--javascript-can-open-windows-automatically=true")
        options.add_argument(f"--proxy=socks5://127.0.0.1:{nowhere}")
        options.add_argument("--ignore-host=127.0.0.1")
        address = f"http://127.0.0.1:{port}"
        direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=60)
        driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        yield WebKit(driver)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
