"""Tells one position from a batch, and hands either to the library's readers."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

# Rows that are converted at once, so that a batch of any length takes the same memory.
CHUNK = 4096


class Inputs:
    """Reads positions on one board, in one form or in any."""

    def __init__(self, size: str, form: str | None, base: int | None) -> None:
        self.reader = _native.Reader(size, form, base)
        self.columns, self.rows = self.reader.size()
        self.size = f"{self.columns}x{self.rows}"
        self.form = form

    def unwrap(self, value: Any) -> Any:
        """The text, the mapping, the array or the list that holds the positions."""
        if isinstance(value, str):
            return value
        if hasattr(value, "fourfold_text"):
            return value.fourfold_text()
        if isinstance(value, Mapping):
            if "observation" in value:  # PettingZoo
                check_turn(value)
                return self.unwrap(value["observation"])
            return dict(value)
        if hasattr(value, "history") and hasattr(value, "get_game"):  # OpenSpiel's state
            game = value.get_game()
            if game.get_type().short_name != "connect_four" or game.get_parameters().get("x_in_row", 4) != 4:
                raise ValueError(f"{game} has other rules than Four-in-a-Row")
            shape = game.observation_tensor_shape()
            return {"size": f"{shape[2]}x{shape[1]}", "moves": list(value.history())}
        if hasattr(value, "observations") and hasattr(value, "step_type"):  # OpenSpiel's time step
            return np.asarray(value.observations["info_state"][0])
        if hasattr(value, "observation"):  # pgx
            return np.asarray(value.observation)
        if hasattr(value, "__array__"):
            return np.asarray(value)
        if isinstance(value, Sequence | Iterator) and not isinstance(value, bytes | bytearray):
            return value if isinstance(value, list) else list(value)
        raise TypeError(f"a {type(value).__name__} is not a position, or a batch of them")

    def is_one(self, value: Any) -> bool:
        """For what `unwrap` gives. An empty list is the empty board, unless the form says otherwise."""
        if isinstance(value, str | dict):
            return True
        if len(value) == 0 and self.form not in (None, "digits"):
            return False
        if isinstance(value, list):
            if len(value) > max(self.columns, self.rows) and not np.isscalar(value[0]):
                return False
            try:
                value = np.asarray(value)
            except ValueError:  # Its lists differ in length.
                return False
        if value.dtype.kind not in "biuf":
            return False
        if value.ndim <= 1 or self.form == "digits":
            return bool(value.ndim <= 1)
        if value.shape == (3, self.rows, self.columns) and bool((value.sum(axis=0) == 1).all()):
            return True
        if value.shape == (2, self.rows, self.columns) and bool(np.isin(value, (0, 1)).all()):
            # With more pieces than this, they cannot be two boards.
            if self.form is None and value.sum(axis=(1, 2)).max() <= 1:
                raise ValueError("this could be one position in the form planes, or two as rows; name the form")
            return self.form in (None, "planes")
        boards = [(self.rows, self.columns), (self.columns, self.rows), (self.rows, self.columns, 2)]
        # A few stray numbers are for the reader to refuse.
        return value.shape in boards and bool(np.isin(value, (-1, 0, 1, 2)).mean() > 0.9)

    def read_one(self, value: Any) -> _native.Board:
        return self.reader.read(as_text(value))

    def read_game(self, value: Any) -> _native.Played:
        if hasattr(value, "fourfold_check_game"):
            value.fourfold_check_game()
        value = self.unwrap(value)
        if not self.is_one(value):
            raise TypeError("this takes one game, not a batch")
        return self.reader.read_game(as_text(value))

    def read_many(self, batch: Any) -> Iterator[_native.Boards]:
        for start in range(0, len(batch), CHUNK):
            chunk = batch[start : start + CHUNK]
            if isinstance(chunk, np.ndarray) and chunk.dtype.kind in "biuf":
                rows = whole_numbers(chunk.reshape(len(chunk), chunk[0].size), start)
                yield self.reader.read_arrays(rows, chunk.shape[1:], start)
            else:
                yield self.reader.read_texts([self.text_of_row(row, at) for at, row in enumerate(chunk, start)], start)

    def text_of_row(self, row: Any, index: int) -> str:
        try:
            return as_text(self.unwrap(row))
        except TypeError as error:
            raise TypeError(f"row {index}: {error}") from None
        except ValueError as error:
            raise ValueError(f"row {index}: {error}") from None


def check_turn(observation: Mapping[str, Any]) -> None:
    """An agent that waits has no legal move, and sees the colours the other way round."""
    if "action_mask" in observation:
        waits = ~np.asarray(observation["action_mask"]).any(axis=-1)
        planes = np.asarray(observation["observation"])
        if waits.any() and (waits & ~np.all(planes.any(axis=-1), axis=(-2, -1))).any():
            raise ValueError("this observation is of the agent that waits; pass that of the agent to move")


def whole_numbers(rows: NDArray[Any], start: int) -> NDArray[np.int64]:
    with np.errstate(invalid="ignore"):
        whole = rows.astype(np.int64)
    if rows.dtype.kind == "f" and (bad := np.flatnonzero((whole != rows).any(axis=1))).size:
        raise ValueError(f"row {start + bad[0]}: it holds a value that is not a whole number")
    return whole


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=as_plain, separators=(",", ":"))


def as_plain(value: Any) -> Any:
    if not hasattr(value, "__array__"):
        raise TypeError(f"a {type(value).__name__} is not part of a position")
    array = np.asarray(value)
    return (array.astype(np.int8) if array.dtype.kind == "b" else array).tolist()
