"""Times the real window. scripts/benchmark runs this on a release build."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import pyatspi
from window import Window, live_server, run, set_screen_reader, wait_for

IDLE_SECONDS = 10


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def show(name: str, values: list[float]) -> None:
    print(f"{name}: median {statistics.median(values):.0f} ms, worst {max(values):.0f} ms of {len(values)}")


def processor_seconds(window: Window) -> float:
    threads = Path(f"/proc/{window.process.pid}/task").glob("*")
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def show_idle(name: str, window: Window) -> None:
    time.sleep(3)
    before = processor_seconds(window)
    time.sleep(IDLE_SECONDS)
    print(f"Idle, {name}: {(processor_seconds(window) - before) / IDLE_SECONDS:.2%} of a core")


def time_start() -> float:
    start, window = time.perf_counter(), Window()
    wait_for("the frame's blue", lambda: window.colour_at(250, 360)[2] > 150, 0.005)
    elapsed = (time.perf_counter() - start) * 1000
    window.close()
    return elapsed


def time_responses(window: Window) -> None:
    undo, drop, cells = window.find("Undo"), window.find("Drop in column d"), [window.find("a1"), window.find("g6")]
    run("xdotool", "mousemove", "--window", window.id, *window.point_in("d6"))
    inputs: dict[str, Callable[[], object]] = {
        "Screen reader's click": lambda: drop.queryAction().doAction(0),
        "Enter, by xdotool": lambda: run("xdotool", "key", "--delay", 0, "Return"),
        "Mouse click, by xdotool": lambda: run("xdotool", "mousedown", 1, "mouseup", 1),
    }
    for name, act in inputs.items():
        times = []
        for _ in range(10):
            drop.queryComponent().grabFocus()
            time.sleep(0.6)
            times.append(milliseconds(act) + milliseconds(lambda: window.expect_to_hear("Red plays")))
            undo.queryAction().doAction(0)
        show(f"{name}, to its announcement", times)

    def focus(index: int) -> float:
        time.sleep(0.4)
        start, cell = time.perf_counter(), cells[index % 2]
        cell.queryComponent().grabFocus()
        wait_for("the focus", lambda: cell.getState().contains(pyatspi.STATE_FOCUSED), 0.002)
        return (time.perf_counter() - start) * 1000

    show("Screen reader's focus request", [focus(index) for index in range(10)])


def time_commands(window: Window) -> None:
    def enter(command: str, answer: str) -> float:
        run("xdotool", "type", "--delay", 1, command)
        time.sleep(0.8)
        run("xdotool", "key", "--delay", 0, "Return")
        return milliseconds(lambda: window.expect_to_hear(answer))

    games = [window.in_terminal("watch 9 hard", "new", "copy moves").split("Moves: ")[-1].strip() for _ in range(8)]
    steps = [("open {opening}", "Opened"), ("hint", "."), ("open {game}", "Opened"), ("review", "Review.")]
    steps += [("why", "."), ("puzzle", "to play"), ("lesson 3", "."), ("games", "stored games")]
    steps += [("openings d", "Column"), ("c", "Column"), ("suggest", "Next for you")]
    rounds = [[enter(text.format(game=game, opening=game[:12]), answer) for text, answer in steps] for game in games]
    for (text, _), times in zip(steps, zip(*rounds, strict=True), strict=True):
        show(f"{text}, to its answer", list(times))


def time_live_moves() -> None:
    window, times = Window(), []
    window.find("New game")
    run("xdotool", "type", "invite\r")
    play = [os.environ["FOURFOLD"], "play", "--moves", window.expect_to_hear("this link: ").split()[-1]]
    with subprocess.Popen(play, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as friend:
        window.expect_to_hear("has joined")
        for own, reply in zip("bggcddfg", "egaagddb", strict=True):
            run("xdotool", "type", f"{own}\r")
            time.sleep(1.5)
            print(reply, file=friend.stdin, flush=True)
            times.append(milliseconds(lambda: window.expect_to_hear("Friend plays")))
    show("A live move, from a terminal to its announcement", times)
    window.close()


def main() -> None:
    set_screen_reader(False)
    show("Start, to the first board", [time_start() for _ in range(5)])
    window = Window("--level", "human")
    show_idle("at the start", window)
    run("xdotool", "key", "s")
    show_idle("typing in the command box", window)
    run("xdotool", "key", "Escape")
    set_screen_reader(True)
    time_responses(window)
    show_idle("with a screen reader", window)
    time_commands(window)
    run("xdotool", "type", "watch perfect perfect\r")
    window.expect_to_hear("Yellow plays")
    status = Path(f"/proc/{window.process.pid}/status").read_text().splitlines()
    print("Memory:", ", ".join(" ".join(line.split()) for line in status if line.startswith(("VmHWM", "RssAnon"))))
    window.close()
    with live_server():
        time_live_moves()


if __name__ == "__main__":
    main()
