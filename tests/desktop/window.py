"""The real program in a real window, as a screen reader and a pair of hands meet it."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from unittest.mock import patch

import pyatspi
from gi.repository import GLib

T = TypeVar("T")
PATIENCE_SECONDS = 90


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def wait_for(what: str, probe: Callable[[], T | None], interval: float = 0.02) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := probe():
                return found
        except GLib.Error:
            pass  # A node went away while it was being read.
        time.sleep(interval)
    raise AssertionError(f"gave up waiting for {what}")


@contextmanager
def server(*command: str, socket: Path) -> Iterator[None]:
    """A display or a service of the test's own, which is ready once this file is there."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(command[0], socket.exists)
            yield
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()


def set_screen_reader(is_on: bool) -> None:
    for switch in ("IsEnabled", "ScreenReaderEnabled"):
        setter = ("--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set")
        value = f"variant:boolean:{str(is_on).lower()}"
        run("dbus-send", "--print-reply", *setter, "string:org.a11y.Status", f"string:{switch}", value)


def descendants(node: Any) -> Iterator[Any]:  # noqa: ANN401
    for child in filter(None, node):
        yield child
        yield from descendants(child)


@contextmanager
def live_server() -> Iterator[None]:
    """Every program that is started meanwhile holds its live games here."""
    serve = [os.environ["FOURFOLD"], "serve", "--listen", "127.0.0.1:0"]
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "FOURFOLD_DATA_DIR": folder}
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                with patch.dict(os.environ, FOURFOLD_WEB_URL=next(server.stdout or iter("")).split()[-1]):
                    yield
            finally:
                server.kill()


class Window:
    def __init__(self, *arguments: str, wayland: str = "") -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.heard: list[str] = []
        pyatspi.Registry.registerEventListener(self.hear, "object:announcement")
        self.environment = {**os.environ, "FOURFOLD_DATA_DIR": self.folder.name, "WAYLAND_DISPLAY": wayland}
        self.environment |= {"DISPLAY": ""} if wayland else {}
        self.log = Path(self.folder.name, "log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen([os.environ["FOURFOLD"], *arguments], env=self.environment, stderr=log)
        search = ["xdotool", "search", "--onlyvisible", "--class", "weston" if wayland else "fourfold"]
        self.id = wait_for("the window", lambda: subprocess.run(search, capture_output=True, text=True).stdout.strip())
        run("xdotool", "windowfocus", "--sync", self.id)

    def close(self) -> None:
        pyatspi.Registry.deregisterEventListener(self.hear, "object:announcement")
        has_ended = self.process.poll() is not None
        self.process.kill()
        self.process.wait()
        log = self.log.read_text()
        self.folder.cleanup()
        assert not has_ended and "panicked" not in log, log

    def hear(self, event: Any) -> None:  # noqa: ANN401
        self.heard.append(str(event.any_data))

    def nodes(self) -> list[Any]:
        programs = filter(None, pyatspi.Registry.getDesktop(0))
        return [node for own in programs if own.get_process_id() == self.process.pid for node in descendants(own)]

    def find(self, name: str, exactly: bool = False) -> Any:  # noqa: ANN401
        """The first node whose name starts so."""
        fits = name.__eq__ if exactly else lambda whole: whole.startswith(name)
        return wait_for(name, lambda: [node for node in self.nodes() if fits(node.name)])[0]

    def press(self, name: str) -> None:
        self.find(name).queryAction().doAction(0)

    def expect_to_hear(self, words: str) -> str:
        heard = wait_for(words, lambda: [text for text in self.heard if words in text], 0.002)
        self.heard.clear()
        return heard[0]

    def point_in(self, name: str, across: float = 0.5) -> tuple[int, int]:
        box = self.find(name).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return round(box.x + box.width * across), round(box.y + box.height / 2)

    def click(self, name: str, times: int = 1) -> None:
        run("xdotool", "mousemove", "--window", self.id, *self.point_in(name))
        run("xdotool", "click", "--repeat", times, "--delay", 1, 1)

    def pixels(self, x: int, y: int, width: int, height: int) -> list[list[int]]:
        grab = ("import", "-window", self.id, "-crop", f"{width}x{height}+{x}+{y}", "-depth", "8", "rgb:-")
        channels = subprocess.run(grab, check=True, capture_output=True).stdout
        return [list(channels[start : start + 3]) for start in range(0, len(channels), 3)]

    def colour_at(self, x: int, y: int) -> list[int]:
        return self.pixels(x, y, 1, 1)[0]

    def in_terminal(self, *commands: str) -> str:
        """Plays beside the window, on the same data."""
        play, lines = [os.environ["FOURFOLD"], "play", "--save"], "\n".join(commands)
        return subprocess.run(play, input=lines, env=self.environment, capture_output=True, text=True).stdout

    def saved_moves(self, game: str) -> str:
        return self.in_terminal(f"play {game}", "copy moves").split("Moves: ")[-1].strip()
