"""Times the installed package, for docs/performance.md."""

import os
import resource
import time
import timeit

import fourfold
import numpy as np


def self_play(games: int, seed: int) -> list[fourfold.Position]:
    """The unfinished positions of games between rungs, each once, in no order."""
    chance = np.random.default_rng(seed)
    rungs = [fourfold.Opponent(rung, seed=seed + rung) for rung in range(3, 11)]
    positions: dict[fourfold.Position, None] = {}
    for _ in range(games):
        position, players = fourfold.Position(), chance.integers(len(rungs), size=2)
        while not position.is_over:
            positions[position] = None
            position = position.play(rungs[players[position.player - 1]].act(position))
    listed = list(positions)
    return [listed[index] for index in chance.permutation(len(listed))]


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    positions = self_play(300, seed=2027)
    planes = np.stack([position.planes for position in positions])
    for threads in sorted({1, os.cpu_count() or 1}):
        for name in ("analyze", "label"):
            call, start = getattr(fourfold.Solver(threads=threads), name), time.perf_counter()
            call(planes)
            print(f"{name}, {threads} threads: {len(planes) / (time.perf_counter() - start):,.0f} positions a second")

    solver = fourfold.Solver(threads=1)
    for name, plies in [("a book position", range(6, 11)), ("an end game", range(30, 42))]:
        texts = iter([str(position) for position in positions if len(position.moves) in plies])
        times = [timeit.timeit(lambda text=text: solver.solve(text), number=1) for text in texts]  # type: ignore[misc]
        print(f"one call on {name}: median {1e6 * np.median(times):.1f} µs, of {len(times)}")

    late = planes[planes.sum(axis=(1, 2, 3)) >= 24]
    batch = late[np.arange(1_000_000) % len(late)]
    solver.label(batch[:20_000])
    before, start = peak_mib(), time.perf_counter()
    solver.label(batch)
    print(f"a million late observations: {time.perf_counter() - start:.1f} s, and {peak_mib() - before:.0f} MiB more")


if __name__ == "__main__":
    main()
