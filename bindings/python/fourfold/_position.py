"""A position to play on."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import Inputs, as_text

inputs_for = cache(Inputs)


class Position:
    """A game so far. It never changes: `play` gives the next one."""

    __slots__ = ("_board", "_inputs", "_start")

    def __init__(
        self, position: Any = "", size: str = "7x6", *, form: str | None = None, base: int | None = None
    ) -> None:
        inputs = inputs_for(size, form, base)
        self._start = as_text(inputs.unwrap(position))
        self._board = inputs.read_one(self._start)
        self._inputs = inputs

    @classmethod
    def _of(cls, board: _native.Board, inputs: Inputs, start: str = "") -> Position:
        position = cls.__new__(cls)
        position._board = board
        position._inputs = inputs
        position._start = start
        return position

    def play(self, column: int) -> Position:
        return self._of(self._board.play(column), self._inputs, self._start)

    @property
    def size(self) -> str:
        return self._inputs.size

    @property
    def moves(self) -> list[int]:
        """The columns played. For a position that came as a board, one of the orders that reach it."""
        return [column for column, _ in self._board.cells()]

    @property
    def legal_moves(self) -> list[int]:
        return self._board.legal()

    @property
    def is_over(self) -> bool:
        return not self._board.legal()

    @property
    def player(self) -> int:
        """Who is to move: 1 for the side that started, or 2."""
        return 1 + len(self._board.cells()) % 2

    @property
    def winner(self) -> int | None:
        return 3 - self.player if self._board.is_won() else None

    @property
    def board(self) -> NDArray[np.int8]:
        """The top row first, with 1 and 2 for the players."""
        board = np.zeros((self._inputs.rows, self._inputs.columns), np.int8)
        for ply, (column, row) in enumerate(self._board.cells()):
            board[-1 - row, column] = 1 + ply % 2
        return board

    @property
    def planes(self) -> NDArray[np.int8]:
        """As PettingZoo and pgx have it: the mover's pieces, and then the other side's."""
        board = self.board
        return np.stack([board == self.player, board == 3 - self.player], axis=-1).astype(np.int8)

    def fourfold_text(self) -> str:
        """A link's fields, which name the board as well as the moves."""
        return f"#size={self.size}&moves={self}"

    def fourfold_check_game(self) -> None:
        """Raises if it began as a board, whose order of moves is made up."""
        if self._start:
            self._inputs.reader.read_game(self._start)

    def __str__(self) -> str:
        return self._board.moves()

    def __repr__(self) -> str:
        return f"Position({str(self)!r}, size={self.size!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and np.array_equal(self.board, other.board)

    def __hash__(self) -> int:
        return hash(self.board.tobytes())

    def __reduce__(self) -> tuple[type[Position], tuple[str, str]]:
        return Position, (str(self), self.size)

    def _repr_svg_(self) -> str:
        rows, columns = self._inputs.rows, self._inputs.columns
        shapes = [f'<rect width="{columns}" height="{rows}" rx=".3" fill="#2c50b4"/>']
        for (row, column), player in np.ndenumerate(self.board):
            x, y = column + 0.5, row + 0.5
            shapes.append(f'<circle cx="{x}" cy="{y}" r=".41" fill="{("#0f1524", "#f2554a", "#ffd043")[player]}"/>')
            # The game's ring and diamond, so that the sides do not differ by colour alone.
            if player == 1:
                shapes.append(f'<circle cx="{x}" cy="{y}" r=".13" fill="none" stroke="#161c33" stroke-width=".08"/>')
            elif player == 2:
                shapes.append(f'<path d="M{x} {y}m0-.2l.2.2-.2.2-.2-.2z" fill="#161c33"/>')
        for column in range(columns):
            place = f'x="{column + 0.5}" y="{rows + 0.45}"'
            shapes.append(f'<text {place} font-size=".4" text-anchor="middle" fill="#888">{column}</text>')
        frame = f'width="{32 * columns}" viewBox="0 0 {columns} {rows + 0.6}" role="img" aria-label="{self!r}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(shapes)}</svg>'
