"""Counts, exactly, the ways to put rooks on a board with holes, no two in a row or a column."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._cells import MAX_SIDE, read
from ._native import TooMuchWork

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Board", "TooMuchWork", "permanent"]

_DEFAULTS = _native.Options()
_BITS = bytes.maketrans(b".#", b"\0\1")


class _Keywords(TypedDict, total=False):
    threads: int
    unlimited: bool
    memory: float
    progress: Callable[[float], object] | None


def permanent(cells: Any, **options: Unpack[_Keywords]) -> int:
    """The permanent of a 0/1 matrix: `Board(cells).rook_number(**options)`."""
    board = cells._board if isinstance(cells, Board) else read(cells)
    return board.rook_number(min(board.shape), _native.Options(**options) if options else _DEFAULTS)


class Board:
    """A rectangle of up to 4096 by 4096 cells, where 1 or "#" is usable and 0 or "." is a hole.

    `cells` is text, rows of text, nested sequences, or a matrix of NumPy, pandas, SciPy or SymPy.
    Any other value in a cell is a ValueError. A board never changes.

    `k`, the number of rooks, defaults to the shorter side. The methods that count raise TooMuchWork
    before they start on a hopeless board, and take these keywords:

    threads: how many to use on large, dense boards. The default is 1, and 0 means all processors.
    unlimited: lifts the work limit of about ten minutes. Rook numbers are always within it up to
        32 by 32, but cell counts and draws can exceed it on smaller boards.
    memory: the memory limit for DP tables in GiB. The default is 1.
    progress: a function that receives the fraction done. An exception from it stops the work.
    """

    __slots__ = ("_board",)
    _board: _native.Board

    def __init__(self, cells: Any) -> None:
        self._board = cells._board if isinstance(cells, Board) else read(cells)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._board.shape

    def complement(self) -> Board:
        """The board whose usable cells are this one's holes."""
        other = object.__new__(Board)
        other._board = self._board.complement()
        return other

    def most_rooks(self) -> int:
        """The most rooks that fit. This is fast on any board."""
        return self._board.most_rooks()

    def rook_number(self, k: int | None = None, **options: Unpack[_Keywords]) -> int:
        """The number of ways to place k rooks."""
        return self._board.rook_number(self._rooks(k), _native.Options(**options))

    def rook_polynomial(self, **options: Unpack[_Keywords]) -> list[int]:
        """The rook numbers for k from 0 to the shorter side."""
        return self._board.rook_polynomial(_native.Options(**options))

    def hit_numbers(self, **options: Unpack[_Keywords]) -> list[int]:
        """Of all ways to fill the shorter side, holes or not, how many use 0, 1, … usable cells."""
        return self._board.hit_numbers(_native.Options(**options))

    def cell_counts(self, k: int | None = None, **options: Unpack[_Keywords]) -> list[list[int]]:
        """For each cell, how many placements of k rooks use it."""
        return self._board.cell_counts(self._rooks(k), _native.Options(**options))

    def probabilities(
        self, k: int | None = None, **options: Unpack[_Keywords]
    ) -> list[list[float]]:
        """For each cell, the fraction of the placements that use it. With none, a ValueError."""
        rooks, most = self._rooks(k), self.most_rooks()
        if rooks > most:
            raise ValueError(f"there is no placement: at most {most} rooks fit")
        return self._board.probabilities(rooks, _native.Options(**options))

    def placements(self, k: int | None = None) -> Iterator[tuple[int | None, ...]]:
        """Every placement of k rooks, in ascending order, as each row's column from 0, or None."""
        stream = self._board.placements(self._rooks(k))
        return _items(stream.batch(_DEFAULTS), stream, _DEFAULTS)

    def draws(
        self, k: int | None = None, *, seed: int | None = None, **options: Unpack[_Keywords]
    ) -> Iterator[tuple[int | None, ...]]:
        """Placements of k rooks, independent and exactly uniform, without end unless there is none.

        A seed gives the same draws on every machine, but a later release may give others.
        """
        seed = random.SystemRandom().getrandbits(64) if seed is None else operator.index(seed)
        if not 0 <= seed < 2**64:
            raise ValueError("seed must be from 0 to 2**64 - 1")
        chosen = _native.Options(**options)
        stream = self._board.draws(self._rooks(k), seed, chosen)
        return _items(stream.batch(chosen), stream, chosen)

    def _rooks(self, k: int | None) -> int:
        rooks = min(self.shape) if k is None else operator.index(k)
        if rooks < 0:
            raise ValueError(f"k must be 0 or more, not {rooks}")
        return min(rooks, MAX_SIDE + 1)

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __str__(self) -> str:
        return self._board.text()

    def __repr__(self) -> str:
        rows, columns = self.shape
        if 0 < rows * columns <= 400:
            return f"Board({str(self).splitlines()})"
        return f"<Board of {rows} rows and {columns} columns>"

    def __getstate__(self) -> tuple[int, int, str]:
        return (*self.shape, str(self))

    def __setstate__(self, state: tuple[int, int, str]) -> None:
        rows, columns, text = state
        self._board = _native.Board(rows, columns, text.encode().translate(_BITS, b"\n"))


def _items(
    batch: list[tuple[int | None, ...]], stream: _native.Stream, options: _native.Options
) -> Iterator[tuple[int | None, ...]]:
    """The caller fetches the first batch, so that TooMuchWork is raised before iteration starts."""
    while batch:
        yield from batch
        batch = stream.batch(options)
