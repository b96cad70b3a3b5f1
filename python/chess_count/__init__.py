"""Counts, exactly, the ways to put rooks on a board with holes, no two in a row or a column."""

from ._board import Board
from ._native import VERSION as _VERSION
from ._native import TooMuchWork
from ._weighted import WeightedBoard, permanent

__all__ = ["Board", "TooMuchWork", "WeightedBoard", "permanent"]
__version__ = _VERSION

# Pickles and tracebacks then name the package, and not its private modules.
Board.__module__ = WeightedBoard.__module__ = permanent.__module__ = __name__
