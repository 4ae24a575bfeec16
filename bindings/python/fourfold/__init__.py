"""An exact Four-in-a-Row solver, its opponents and its coach. Columns count from 0 in lists and in results."""

from ._evaluation import Evaluation, Results, evaluate
from ._position import Position
from ._solver import ILLEGAL, Opponent, Solver, review

__all__ = ["ILLEGAL", "Evaluation", "Opponent", "Position", "Results", "Solver", "evaluate", "review"]
