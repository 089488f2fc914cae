"""A private Linux desktop with Orca, whose speech is played in real time to no loudspeaker."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import Process, find_program, wait_until

# Orca runs this file. It changes no setting, and only notes Speech Dispatcher's reports.
_NOTE_SPEECH = """
import json, os, re, time
from speechd.client import SSIPClient, _CallbackHandler
log = open(os.environ["SPEECH_LOG"], "a", buffering=1)
speak, report = SSIPClient.speak, _CallbackHandler.__call__

def note(number, **facts):
    log.write(json.dumps([int(number), facts]) + "\\n")

def noted_speak(client, ssml, **options):
    queued, reply = time.time(), speak(client, ssml, **options)
    note(reply[2][0], text=re.sub("<.*?>", "", ssml), queued=queued)
    return reply

# A callback of speak's own would miss a report that came before its reply.
def noted_report(handler, number, client, event, **details):
    if event in ("begin", "end", "cancel"):
        note(number, **{event: time.time()})
    report(handler, number, client, event, **details)

SSIPClient.speak, _CallbackHandler.__call__ = noted_speak, noted_report
"""


class Utterance(NamedTuple):
    text: str
    queued: float
    begin: float | None = None
    end: float | None = None
    cancel: float | None = None


class Desktop:
    def __init__(self, folder, stack):
        self.folder, self._stack, self._log = folder, stack, folder / "speech.jsonl"
        self._log.touch()
        self.environment = {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus",
            "PULSE_SERVER": f"unix:{folder}/sound",
            "SPEECHD_ADDRESS": f"unix_socket:{folder}/speech",
            "ACCESSIBILITY_ENABLED": "1",
            "SPEECH_LOG": str(self._log),
        }

    def start(self, package, program, *arguments, makes=None):
        find_program(program, package=package)
        command = [program, *arguments]
        process = Process(command, self.folder / f"{Path(program).name}.log", env=self.environment)
        self._stack.callback(process.kill)
        if makes:
            wait_until((self.folder / makes).exists, program)
        return process

    def start_orca(self):
        settings = self.folder / ".local/share/orca"
        settings.mkdir(parents=True)
        (settings / "orca-customizations.py").write_text(_NOTE_SPEECH)
        self.start("orca", "orca")
        wait_until(self.speech, "Orca to speak")

    def speech(self):
        """All that Orca has been given to say, with the times of what became of it."""
        reports = {}
        for line in self._log.read_text().split("\n")[:-1]:
            number, facts = json.loads(line)
            reports.setdefault(number, {}).update(facts)
        return [Utterance(**report) for report in reports.values() if "text" in report]

    def press(self, *keys):
        """Real keys, which Orca sees as well as the page."""
        self._xdotool("key", "--delay", "250", *keys)

    def focus_browser(self):
        self._xdotool("search", "--sync", "--onlyvisible", "--class", "chromium", "windowfocus")

    def _xdotool(self, *arguments):
        program = find_program("xdotool", package="xdotool")
        subprocess.run([program, *arguments], env=self.environment, check=True)


@contextmanager
def running_desktop(folder):
    with ExitStack() as stack:
        desktop = Desktop(folder, stack)
        screen = desktop.start("xvfb", "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
        number = wait_until(lambda: list(filter(str.isdigit, screen.output().split("\n"))), "X")
        desktop.environment["DISPLAY"] = f":{number[0]}"
        bus = desktop.environment["DBUS_SESSION_BUS_ADDRESS"]
        desktop.start("dbus", "dbus-daemon", "--session", f"--address={bus}", makes="bus")
        # Left to the bus to start, it would outlive the run.
        launcher = "/usr/libexec/at-spi-bus-launcher"
        desktop.start("at-spi2-core", launcher, "--launch-immediately", makes="at-spi")
        protocol = f"module-native-protocol-unix socket={folder}/sound auth-anonymous=1"
        modules = ("-n", "-L", "module-null-sink", "-L", protocol, "--exit-idle-time=-1")
        desktop.start("pulseaudio", "pulseaudio", *modules, makes="sound")
        # With nothing playing, the sink would take up to 2 s to notice new sound.
        desktop.start("pulseaudio-utils", "pacat", "--latency-msec=30", "/dev/zero")
        socket = ("-s", "-t", "0", "-c", "unix_socket", "-S", folder / "speech")
        desktop.start("speech-dispatcher-espeak-ng", "speech-dispatcher", *socket, makes="speech")
        yield desktop
