"""An agent's strength, measured against the ladder."""

import inspect
import json
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from . import _native
from ._position import Position, inputs_for


def _for_pettingzoo(position: Position) -> dict[str, Any]:
    return {"observation": position.planes, "action_mask": (position.board[0] == 0).astype(np.int8)}


class KaggleStruct(dict[str, Any]):
    """Kaggle's agents read keys as attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


OBSERVATIONS: dict[str, Callable[[Position], Any]] = {
    "position": lambda position: position,
    "moves": lambda position: position.moves,
    "board": lambda position: position.board,
    "planes": lambda position: position.planes,
    "pettingzoo": _for_pettingzoo,
    "kaggle": lambda position: KaggleStruct(board=position.board.ravel().tolist(), mark=position.player),
}


@dataclass(frozen=True)
class Results:
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Evaluation:
    games: int
    distinct_games: int
    elo: int | None
    """None after only wins or only losses, against an opponent with no rating, or with over 2 opening moves."""
    interval: tuple[int | None, int | None]
    """It holds the Elo with 95% confidence. None is no bound."""
    first: Results
    second: Results
    forfeits: int
    """Games that were lost by an illegal move."""
    chances: int
    """Positions in which some move would have let a win or a draw go."""
    errors: int

    @property
    def error_rate(self) -> float | None:
        return self.errors / self.chances if self.chances else None


def _needs_two_arguments(function: Callable[..., Any]) -> bool:
    parameters = inspect.signature(function).parameters.values()
    return sum(parameter.default is parameter.empty for parameter in parameters) == 2


def evaluate(
    policy: Any,
    games: int = 200,
    size: str = "7x6",
    *,
    observation: Literal["position", "moves", "board", "planes", "pettingzoo", "kaggle"] = "position",
    opponent: int | str = "ladder",
    openings: int = 2,
    seed: int | None = None,
    time_limit: float | None = None,
) -> Evaluation:
    """Plays `policy`, which is a function or has `act`, and gives a column for an observation.

    Each opening of so many moves is played from both sides, against the rung that matches the results so far.
    """
    if observation not in OBSERVATIONS:
        raise ValueError(f"there is no observation {observation!r}; choose from {', '.join(OBSERVATIONS)}")
    if games < 1 or openings < 0:
        raise ValueError("an evaluation has at least 1 game, and an opening has 0 moves or more")
    inputs, observe, act = inputs_for(size, None, None), OBSERVATIONS[observation], getattr(policy, "act", policy)

    further = []
    if observation == "kaggle" and _needs_two_arguments(act):
        further = [KaggleStruct(columns=inputs.columns, rows=inputs.rows, inarow=4)]

    def choose(board: _native.Board) -> int:
        column = act(observe(Position._of(board, inputs)), *further)
        try:
            return operator.index(column)
        except TypeError:
            raise TypeError(f"the policy gave {column!r}, not a column's number") from None

    summary = json.loads(_native.evaluate(choose, inputs.reader, (str(opponent), games, openings), (seed, time_limit)))
    elo, accuracy = summary["elo"][0] or {}, summary["accuracy"][0]
    return Evaluation(
        games=summary["games"],
        distinct_games=summary["distinct_games"],
        elo=elo.get("rating"),
        interval=(elo.get("low"), elo.get("high")),
        first=Results(**summary["seats"]["first"]),
        second=Results(**summary["seats"]["second"]),
        forfeits=summary["forfeits"][0],
        chances=accuracy["chances"],
        errors=accuracy["errors"],
    )
