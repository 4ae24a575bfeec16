import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from unittest.mock import patch

import pyatspi
from portal import settings_portal
from window import Window, live_server, run, server, set_screen_reader, wait_for


class RealWindow(unittest.TestCase):
    def open(self, *arguments: str, wayland: str = "") -> Window:
        set_screen_reader(True)
        window = Window(*arguments, wayland=wayland)
        self.addCleanup(window.close)
        window.find("New game")
        return window

    def test_games_by_real_clicks_and_keys(self) -> None:
        window = self.open("--level", "human")
        window.click("d1, empty", times=2)
        window.expect_to_hear("Red plays d1.")
        window.click("Drop in column a")
        window.expect_to_hear("Yellow plays a1.")
        run("xdotool", "key", "d", "Return", "1", "Return")
        window.expect_to_hear("Yellow plays a2.")
        run("xdotool", "key", "Right", "Right", "Right", "Return", "Right", "Return", "Left", "Return")
        window.expect_to_hear("Red wins with d1, d2, d3 and d4.")
        wait_for("the save", lambda: window.saved_moves("four-in-a-row") == "dadaded")

        place = window.point_in("d2, red", across=0.22)
        wait_for("a red piece", lambda: (rgb := window.colour_at(*place))[0] > 200 > 120 > rgb[1])

        for name in ("New game", "Four-Patch", "Aggressive", "Who starts: You", "Start"):
            window.click(name)
        window.expect_to_hear("New game. You start.")
        window.click("b2, empty")
        window.expect_to_hear("Aggressive plays")
        wait_for("the save", lambda: re.fullmatch("b2[a-d][1-4]", window.saved_moves("four-patch")))

    def test_clicks_that_wake_the_window_are_not_taken_for_a_double_click(self) -> None:
        window = self.open("--level", "human")
        run("xdotool", "mousemove", "--window", window.id, *window.point_in("d6"))
        for _ in range(3):
            time.sleep(1)
            run("xdotool", "mousedown", 1, "mouseup", 1)
            window.expect_to_hear("Red plays d1.")
            window.press("Undo")

    def test_a_game_status_and_review_through_at_spi_alone(self) -> None:
        window = self.open("--level", "perfect", "--seed", "1")
        self.assertEqual(sum(node.getRole() == pyatspi.ROLE_TABLE_CELL for node in window.nodes()), 42)
        for column in "aaaaaaggggggbbbbbb":
            window.press(f"Drop in column {column}")
            if "wins with" in window.expect_to_hear("Perfect plays"):
                break
        window.find("Perfect wins")

        for _ in range(2):
            window.press("More")
            window.press("Status")
            self.assertIn("Column a, from the bottom: red", window.expect_to_hear("You are Red, against Perfect."))

        cell = window.find("g6")
        cell.queryComponent().grabFocus()
        wait_for("the focus on g6", lambda: cell.getState().contains(pyatspi.STATE_FOCUSED))

        window.press("Review")
        window.expect_to_hear("Yellow won with the threat at")
        window.press("Move 1, Red a1, blunder")
        window.find("a1, red, move 1, blunder")
        window.press("Try again")
        window.expect_to_hear("Find a move that keeps the win.")
        window.press("d1")
        window.expect_to_hear("Yes. Column d is the only winning move")

    def test_it_catches_up_with_a_terminal_and_imports_a_file(self) -> None:
        window = self.open("--level", "human")
        window.click("d1, empty")
        wait_for("the save", lambda: window.saved_moves("four-in-a-row") == "d")
        run("xdotool", "mousemove", 1279, 799)
        window.in_terminal("e", "f")
        run("xdotool", "mousemove", "--window", window.id, 300, 300)
        window.expect_to_hear("Another window changed the board. Last move: Red at f1.")

        file = Path(window.folder.name, "backup.csv")
        header = "started,game,red,yellow,first,assisted,moves"
        file.write_text(f"{header}\n2027-01-01 10:00:00,four-patch,human,easy,red,false,a1")
        run("xdotool", "type", f"import {file}\r")
        window.expect_to_hear("Imported 1 game.")

    def test_a_live_game_against_a_terminal(self) -> None:
        with tempfile.TemporaryDirectory() as folder, live_server():
            window, environment = self.open(), {**os.environ, "FOURFOLD_DATA_DIR": folder}
            for name in ("New game", "Live: 3 minutes", "Invite"):
                window.click(name)
            link = window.expect_to_hear("this link: ").split()[-1]

            def friend(*lines: str) -> str:
                play = [os.environ["FOURFOLD"], "play", "--save"]
                return subprocess.run(
                    play, input="\n".join(lines), env=environment, capture_output=True, text=True
                ).stdout

            self.assertIn("You are Yellow.", friend(link))
            window.expect_to_hear("Your friend has joined.")
            window.click("d1, empty")
            wait_for("the reply", lambda: "You play e1." in friend("e"))
            window.expect_to_hear("Friend plays e1.")
            friend("resign")
            window.find("You win!")

    def test_orca_speaks_each_move(self) -> None:
        set_screen_reader(True)
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log")
            # Orca would write its log in blocks.
            unbuffer = "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
            Path(folder, "orca-customizations.py").write_text(unbuffer)

            def expect_speech(words: str) -> None:
                wait_for(words, lambda: re.search(f"SPEECH OUTPUT: '.*{words}", log.read_text(errors="replace")), 0.2)

            with server("orca", "--replace", "--user-prefs", folder, "--debug-file", str(log), socket=log):
                expect_speech("Screen reader on")
                window = self.open("--level", "easy")
                expect_speech("Fourfold")
                window.click("d1, empty")
                expect_speech("Easy plays")
                run("xdotool", "type", "a\r")
                expect_speech("You play a")

    def test_the_theme_follows_the_desktop(self) -> None:
        with settings_portal(colour_scheme=2) as change_scheme:
            window = self.open()
            wait_for("a light background", lambda: min(window.colour_at(5, 400)) > 200)
            change_scheme(1)
            wait_for("a dark background", lambda: max(window.colour_at(5, 400)) < 60)

    def test_older_gnome_can_ask_for_no_animation(self) -> None:
        with settings_portal(colour_scheme=2, animates=False):
            window = self.open("--level", "human")
            wait_for("a light background", lambda: min(window.colour_at(5, 400)) > 200)
            top, bottom = (window.point_in(name, across=0.28) for name in ("d6", "d1"))
            window.press("Drop in column d")
            # A falling piece would pass through the cells above its own.
            for _ in range(8):
                above = window.pixels(top[0], top[1], 1, bottom[1] - top[1] - 60)
                self.assertFalse(any(red > 200 > 120 > green for red, green, _ in above))
            wait_for("a red piece", lambda: window.colour_at(*bottom)[1] < 120)

    def test_rounded_corners_have_no_dark_fringe(self) -> None:
        with settings_portal(colour_scheme=2):
            window = self.open()
            wait_for("a light background", lambda: min(window.colour_at(5, 400)) > 200)
            box = window.find("Drop", exactly=True).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            fill = window.colour_at(box.x + 4, box.y + box.height // 2)
            corner = window.pixels(box.x + box.width - 10, box.y - 2, 12, 12)
            self.assertGreaterEqual(min(sum(pixel) for pixel in corner), sum(fill) - 3)

    def test_it_leaves_room_for_a_title_bar_on_a_low_screen(self) -> None:
        with server("Xvfb", ":77", "-screen", "0", "1280x720x24", "-noreset", socket=Path("/tmp/.X11-unix/X77")):
            with patch.dict(os.environ, DISPLAY=":77"):
                window = self.open()
                box = window.find("Move or command").queryComponent()
                wait_for("a lower window", lambda: box.getExtents(pyatspi.WINDOW_COORDS).y + 44 <= 720 - 64)
                self.doCleanups()

    def test_a_short_game_under_wayland(self) -> None:
        with tempfile.TemporaryDirectory() as runtime, patch.dict(os.environ, XDG_RUNTIME_DIR=runtime):
            weston = ("weston", "--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--socket=four")
            with server(*weston, socket=Path(runtime, "four")):
                window = self.open("--level", "human", wayland="four")
                run("xdotool", "mousemove", "--window", window.id, 5, 5, "click", 1)
                run("xdotool", "type", "a\rb\ra\rb\ra\rb\r")
                window.expect_to_hear("Yellow plays b3.")
                window.click("a4, empty")
                window.expect_to_hear("Red wins with a1, a2, a3 and a4.")
                self.doCleanups()

    def test_without_a_gpu_it_points_to_the_terminal(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            environment = {**os.environ, "FOURFOLD_DATA_DIR": folder, "WGPU_BACKEND": "metal"}
            result = subprocess.run(
                [os.environ["FOURFOLD"]], env=environment, capture_output=True, text=True, timeout=60
            )
        self.assertEqual(result.returncode, 1)
        self.assertIn("there is no usable GPU. To play in the terminal, run: fourfold play", result.stderr)
