import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import pyatspi
from portal import settings_portal
from window import Window, run, set_screen_reader, wait_for


class RealWindow(unittest.TestCase):
    def open(self, *arguments: str) -> Window:
        set_screen_reader(True)
        window = Window(*arguments)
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

        window.click("Four-Patch")
        window.click("Opponent: Aggressive")
        window.expect_to_hear("You against Aggressive.")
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
            window.press("Status")
            self.assertIn("Column a, from the bottom: red", window.expect_to_hear("You are Red, against Perfect."))

        cell = window.find("g6")
        cell.queryComponent().grabFocus()
        wait_for("the focus on g6", lambda: cell.getState().contains(pyatspi.STATE_FOCUSED))

        window.press("Review")
        window.expect_to_hear("The turning point was move 1, by Red.")
        window.find("Move 1, Red a1, blunder")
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
        file.write_text("started,game,red,yellow,first,assisted,moves\n2027-01-01 10:00:00,four-patch,human,easy,red,false,a1")
        run("xdotool", "type", f"import {file}\r")
        window.expect_to_hear("Imported 1 game.")

    def test_the_theme_follows_the_desktop(self) -> None:
        with settings_portal({"color-scheme": 2}):
            window = self.open()
            wait_for("a light background", lambda: min(window.colour_at(5, 400)) > 200)

    def test_without_a_gpu_it_points_to_the_terminal(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            environment = {**os.environ, "FOURFOLD_DATA_DIR": folder, "WGPU_BACKEND": "metal"}
            result = subprocess.run(
                [os.environ["FOURFOLD"]], env=environment, capture_output=True, text=True, timeout=60
            )
        self.assertEqual(result.returncode, 1)
        self.assertIn("there is no usable GPU. To play in the terminal, run: fourfold play", result.stderr)
