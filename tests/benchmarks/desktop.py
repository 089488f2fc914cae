"""A private Linux desktop with Orca, whose speech is played in real time to no loudspeaker."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.support.processes import Process, find_program, wait_until

# Orca runs this file. It changes no setting, and only asks Speech Dispatcher for its reports.
_NOTE_SPEECH = """
import itertools, json, os, re, time, speechd
log, numbers = open(os.environ["SPEECH_LOG"], "a", buffering=1), itertools.count()
speak = speechd.SSIPClient.speak

def noted(client, ssml, callback=None, event_types=None):
    about = [next(numbers), re.sub("<.*?>", "", ssml)]
    def note(event, **details):
        print(json.dumps([*about, event, time.time()]), file=log)
        if callback and event in (event_types or [event]):
            callback(event, **details)
    print(json.dumps([*about, "queued", time.time()]), file=log)
    return speak(client, ssml, callback=note, event_types=("begin", "end", "cancel"))

speechd.SSIPClient.speak = noted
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
        process = Process(command, self.folder / f"{program}.log", env=self.environment)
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
            number, text, event, at = json.loads(line)
            reports.setdefault(number, {"text": text})[event] = at
        return [Utterance(**report) for report in reports.values()]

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
        protocol = f"module-native-protocol-unix socket={folder}/sound auth-anonymous=1"
        modules = ("-n", "-L", "module-null-sink", "-L", protocol, "--exit-idle-time=-1")
        desktop.start("pulseaudio", "pulseaudio", *modules, makes="sound")
        # With nothing playing, the sink would take up to 2 s to notice new sound.
        desktop.start("pulseaudio-utils", "pacat", "--latency-msec=30", "/dev/zero")
        socket = ("-s", "-t", "0", "-c", "unix_socket", "-S", folder / "speech")
        desktop.start("speech-dispatcher-espeak-ng", "speech-dispatcher", *socket, makes="speech")
        yield desktop
