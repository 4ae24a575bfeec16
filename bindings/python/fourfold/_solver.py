"""The solver, the opponents and the coach."""

from __future__ import annotations

import json
import os
import random
import time
import weakref
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._position import Position, inputs_for

ILLEGAL = -128
"""The score of a move that cannot be made."""

Rows = NDArray[np.int8]
_all_solvers: weakref.WeakSet[Solver] = weakref.WeakSet()


def _drop_engines() -> None:
    # Another thread may have held an engine's lock at the fork.
    for solver in _all_solvers:
        solver._engine = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drop_engines)


class Solver:
    """Exact scores, for the side to move. Each call takes one position, or a batch of them.

    `time_limit` is in seconds, for the whole call, which raises `TimeoutError` when it is up. `form` names the form
    of the positions, and `base` the digit of the leftmost column, where the defaults would not do.
    """

    def __init__(
        self,
        threads: int | None = None,
        table_mb: int = 64,
        size: str = "7x6",
        *,
        book: bool = True,
        form: str | None = None,
        base: int | None = None,
    ) -> None:
        if (threads is not None and not 1 <= threads <= 256) or table_mb < 1:
            raise ValueError("a solver has from 1 to 256 threads, and a table of at least 1 MiB")
        self._options = (threads, table_mb, book)
        self._notation = (size, form, base)
        self._inputs = inputs_for(size, form, base)
        self._engine: _native.Engine | None = _native.Engine(*self._options)
        _all_solvers.add(self)

    def __getstate__(self) -> tuple[Any, Any]:
        return self._options, self._notation

    def __setstate__(self, state: tuple[Any, Any]) -> None:
        (threads, table_mb, book), (size, form, base) = state
        Solver.__init__(self, threads, table_mb, size, book=book, form=form, base=base)

    @overload
    def solve(self, positions: str | Position, time_limit: float | None = None) -> int: ...
    @overload
    def solve(self, positions: Any, time_limit: float | None = None) -> Any: ...
    def solve(self, positions: Any, time_limit: float | None = None) -> int | Rows:
        """The score: 0 for a draw, and higher the sooner the win. A batch gives int8 of shape (N,)."""
        if isinstance(positions, str):  # Its search may take less time than the general way in.
            return self._running_engine().answer_one("solve", self._inputs.reader.read(positions), time_limit, None)[0]
        rows = self._answer("solve", positions, time_limit, slice(0, 1))
        return rows[0] if isinstance(rows, list) else rows[:, 0]

    def analyze(self, positions: Any, time_limit: float | None = None) -> Rows:
        """The score after each move, or `ILLEGAL`: int8 of shape (columns,) or (N, columns)."""
        rows = self._answer("analyze", positions, time_limit, slice(1, 1 + self._inputs.columns))
        return np.asarray(rows, np.int8)

    def label(
        self, positions: Any, optimal: Literal["outcome", "fastest"] = "outcome", time_limit: float | None = None
    ) -> tuple[Any, NDArray[np.bool_]]:
        """Values, and masks of the optimal moves.

        With "outcome", a value is 1, 0 or -1, and every move that keeps it is optimal. With "fastest", a value is the
        score, and only the moves that keep that are.
        """
        if optimal not in ("outcome", "fastest"):
            raise ValueError(f"optimal is 'outcome' or 'fastest', not {optimal!r}")
        rows = self._answer(optimal, positions, time_limit, slice(0, 1 + self._inputs.columns))
        if isinstance(rows, list):
            return rows[0], np.asarray(rows[1:]) == 1
        return rows[:, 0].copy(), rows[:, 1:] == 1

    def review(self, game: Any, time_limit: float | None = None) -> list[dict[str, Any]]:
        """A verdict on each move, as `fourfold review --json` gives it, with the move's `column` too."""
        entries = json.loads(self._running_engine().review(self._inputs.read_game(game), time_limit))
        return [{"column": ord(entry["move"]) - ord("a"), **entry} for entry in entries]

    def _running_engine(self) -> _native.Engine:
        if self._engine is None:
            self._engine = _native.Engine(*self._options)
        return self._engine

    def _answer(
        self, task: str, positions: Any, seconds: float | None, wanted: slice, player: tuple[str, int] | None = None
    ) -> list[int] | Rows:
        """The wanted part of each answer: a list for one position, and an array for a batch."""
        engine, inputs = self._running_engine(), self._inputs
        positions = inputs.unwrap(positions)
        if inputs.is_one(positions):
            return engine.answer_one(task, inputs.read_one(positions), seconds, player)[wanted]
        rows = np.empty((len(positions), wanted.stop - wanted.start), np.int8)
        start, done = time.monotonic(), 0
        for boards in inputs.read_many(positions):
            left = None if seconds is None else max(seconds - (time.monotonic() - start), min(seconds, 0))
            answers = engine.answer_many(task, boards, left, player)
            rows[done : done + len(answers)] = answers[:, wanted]
            done += len(answers)
        return rows


class Opponent:
    """One of the game's levels: a rung's number, "easy", "medium", "hard", "perfect", "master" or "random"."""

    def __init__(
        self, level: int | str, seed: int | None = None, size: str = "7x6", *, form: str | None = None
    ) -> None:
        self.level = str(level)
        self._random = random.Random(seed)
        self._is_seeded = seed is not None
        self._solver = Solver(threads=1, size=size, form=form)
        self._solver._inputs.reader.check_level(self.level)

    @overload
    def act(self, positions: str | Position, time_limit: float | None = None) -> int: ...
    @overload
    def act(self, positions: Any, time_limit: float | None = None) -> Any: ...
    def act(self, positions: Any, time_limit: float | None = None) -> int | Rows:
        """Its column for each position, or -1 where the game is over."""
        # Without a seed, copies in other processes must not all play alike.
        seed = (self._random if self._is_seeded else random.SystemRandom()).getrandbits(64)
        rows = self._solver._answer("act", positions, time_limit, slice(0, 1), (self.level, seed))
        return rows[0] if isinstance(rows, list) else rows[:, 0]


def review(game: Any, size: str | None = None, time_limit: float | None = None) -> list[dict[str, Any]]:
    """`Solver.review`, with a solver of its own."""
    return Solver(size=size or (game.size if isinstance(game, Position) else "7x6")).review(game, time_limit)
