"""The command line as it is built for Windows and for ARM, under Wine and qemu, beside this machine's own."""

import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

NATIVE = [os.environ["FOURFOLD"]]
WINDOWS = ["wine", os.environ["FOURFOLD_WINDOWS"]]
ARM = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", os.environ["FOURFOLD_ARM"]]


def run(program: list[str], *arguments: str, text: str = "", folder: str = "") -> str:
    environment = {**os.environ, "FOURFOLD_DATA_DIR": folder}
    result = subprocess.run([*program, *arguments], input=text, env=environment, capture_output=True, text=True)
    return result.stdout


def scored_positions(*arguments: str) -> str:
    """Random move lists, less those that are not legal."""
    chance = random.Random(1)
    lines = ("".join(chance.choices("abcdefg", k=chance.randint(14, 28))) + "\n" for _ in range(600))
    return run(NATIVE, "solve", *arguments, text="".join(lines))


class Ports(unittest.TestCase):
    def test_scores_are_exact_on_arm_and_on_windows(self) -> None:
        expected = scored_positions()
        self.assertGreater(expected.count("\n"), 200)
        positions = "".join(line.split()[0] + "\r\n" for line in expected.splitlines())
        for program in (ARM, WINDOWS):
            self.assertEqual(run(program, "solve", "--no-book", "--threads", "2", text=positions), expected)

    def test_a_seed_gives_the_same_game_everywhere(self) -> None:
        game = ("play", "--seed", "3", "--level", "hard")
        expected = run(NATIVE, *game, text="d\nc\ne\nhint\nreview\n")
        self.assertIn("Hard plays", expected)
        for program in (ARM, WINDOWS):
            self.assertEqual(run(program, *game, text="d\nc\ne\nhint\nreview\n"), expected)

    def test_windows_saves_reloads_exports_and_imports(self) -> None:
        with tempfile.TemporaryDirectory(prefix="zwölf ") as first, tempfile.TemporaryDirectory() as second:

            def play(folder: str, *lines: str) -> str:
                return run(WINDOWS, "play", "--save", text="\r\n".join(lines), folder="Z:" + folder.replace("/", "\\"))

            self.assertIn("Red wins", play(first, "opponent human", *"abababa", "new", "d"))
            self.assertIn("Moves: d\n", play(first, "copy moves", "export"))
            export = "Z:" + str(next(Path(first).glob("*.csv"))).replace("/", "\\")
            self.assertIn("Imported 1 game.", play(second, f'import "{export}"'))
            self.assertIn("Red beat Yellow", run(NATIVE, "play", "--save", text="games", folder=second))
