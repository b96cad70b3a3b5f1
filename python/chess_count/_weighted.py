"""The class WeightedBoard, and permanents of integer matrices."""

from __future__ import annotations

import io
import re
from contextlib import suppress
from importlib import import_module
from typing import Any

from . import _native
from ._arguments import Keywords, Unpack, options_for, rooks
from ._board import Board, cells_in
from ._cells import read_matrix, split_off_index
from ._files import read_file
from ._native import small_permanents
from ._stacks import is_stack, map_stack


def permanent(cells: Any, **options: Unpack[Keywords]) -> Any:
    """Returns the exact permanent of an integer matrix, or a list of them for a stack.

    A stack is a 3-D array, or a list of 2-D arrays. For a rectangle, the permanent is the weighted
    rook number for the shorter side. The keywords are as for Board.
    """
    if options:
        options_for("permanent", options)
    result = small_permanents(cells, 2)
    if result is not None:
        return result
    if is_stack(cells):
        return map_stack(permanent, cells, options)
    board = read(cells)
    return board.rook_number(min(board.shape), options_for("permanent", options))


class WeightedBoard:
    """A matrix of integers of any size, with up to 4096 rows and columns.

    Each placement of rooks counts as the product of the weights under them. `cells` and the
    keywords are as for Board. A float must be a whole number below 2**53, or below 2**24 for a
    float32, since a larger one may have been rounded.
    """

    __slots__ = ("_board",)
    # A matrix of only 0 and 1 is stored as a plain board, which is smaller.
    _board: _native.Board | _native.WeightedBoard

    def __init__(self, cells: Any) -> None:
        is_text = isinstance(cells, str)
        self._board = read_file(io.StringIO(cells), weights=True)[0] if is_text else read(cells)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._board.shape

    def rook_number(self, k: int | None = None, **options: Unpack[Keywords]) -> int:
        """Returns the sum, over all placements of k rooks, of the product of their weights."""
        return self._board.rook_number(rooks(k, self.shape), options_for("rook_number", options))

    def rook_polynomial(self, **options: Unpack[Keywords]) -> list[int]:
        """Returns the weighted rook numbers for k from 0 to the shorter side."""
        return self._board.rook_polynomial(options_for("rook_polynomial", options))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WeightedBoard):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        rows, columns = self.shape
        return f"<WeightedBoard of {rows} rows and {columns} columns>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a WeightedBoard cannot become an array without a copy")
        rows, columns, weights = self.__getstate__()
        if dtype is None:
            # Left to itself, NumPy would round large weights of both signs to floats.
            fits = -(2**63) <= min(weights, default=0) and max(weights, default=0) < 2**63
            dtype = "int64" if fits else object
        return import_module("numpy").array(weights, dtype).reshape(rows, columns)

    # A pickle has the shape, and the weights in row-major order.
    def __getstate__(self) -> tuple[int, int, tuple[int, ...]]:
        board = self._board
        weights = cells_in(board.text()) if isinstance(board, _native.Board) else board.weights()
        return (*self.shape, tuple(weights))

    def __setstate__(self, state: tuple[int, int, tuple[int, ...]]) -> None:
        rows, columns, weights = state
        self._board = _native.WeightedBoard(rows, columns, list(weights))


def read(cells: Any) -> Any:
    """Returns a native board, with weights unless every cell is 0 or 1."""
    if isinstance(cells, (Board, WeightedBoard)):
        return cells._board
    if not isinstance(cells, str):
        return read_matrix(split_off_index(cells)[0], weights=True)
    try:
        return read_file(io.StringIO(cells), stacklevel=4, weights=True)[0]
    except ValueError:
        # "110" over "101" is refused as weights, so try it as the rows of a 0/1 board.
        if re.search(r"\b[01]{2,}\b", cells):
            with suppress(ValueError):
                board, names = read_file(io.StringIO(cells), stacklevel=4)
                if names == (None, None):
                    return board
        raise
