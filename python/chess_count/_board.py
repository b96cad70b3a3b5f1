"""The class Board."""

from __future__ import annotations

import io
import operator
import os
import random
import warnings
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import IO, Any

from . import _native
from ._arguments import Keywords, Unpack, options_for, rooks
from ._cells import read_matrix, split_off_index
from ._files import Names, read_file

BITS = bytes.maketrans(b".#", b"\0\1")


class Board:
    """A rectangle of up to 4096 by 4096 cells, where 1 or "#" is usable and 0 or "." is a hole.

    `cells` is text, rows of text, nested sequences, or a matrix from a library such as NumPy,
    pandas, SciPy or SymPy. Any other value in a cell is a ValueError. A board never changes.

    `k`, the number of rooks, defaults to the shorter side. The methods that count raise TooMuchWork
    before they start on a hopeless board, and take these keywords:

    threads: how many to use on large, dense boards. The default is 1, and 0 means all processors.
    unlimited: lifts the work limit of about ten minutes. Rook numbers are always within it up to
        32 by 32, but cell counts and draws can exceed it on smaller boards.
    memory: the memory limit for DP tables in GiB. The default is 1.
    progress: a function that receives the fraction done. An exception from it stops the work.
    """

    __slots__ = ("_board", "_names")
    _board: _native.Board
    _names: tuple[Names, Names]

    def __init__(self, cells: Any) -> None:
        if isinstance(cells, Board):
            self._board, self._names = cells._board, cells._names
        elif isinstance(cells, str):
            self._board, self._names = read_file(io.StringIO(cells))
        else:
            cells, index = split_off_index(cells)
            self._board, self._names = read_matrix(cells, weights=False), labels_of(cells, index)

    @classmethod
    def read(
        cls,
        source: str | os.PathLike[str] | IO[Any],
        *,
        range: str | None = None,
        usable: str | Iterable[str] = (),
        pattern: bool = False,
        pairs: bool = False,
        complement: bool = False,
        header_rows: int | None = None,
        name_columns: int | None = None,
        delimiter: str | None = None,
        encoding: str | None = None,
    ) -> Board:
        """Reads a board file, given as a path or an open file. Skipped text produces a warning.

        range: the block of cells in spreadsheet coordinates, such as "B2:E5".
        usable: the word, or words, for a usable cell. All other cells are then holes.
        pattern: treats every non-zero number as a usable cell.
        pairs: each line has a row's name, a column's name and perhaps a cell.
        complement: swaps usable cells and holes.
        header_rows, name_columns: how many lines, or columns, are labels.
        delimiter: the character that separates fields.
        encoding: a WHATWG label, such as "gbk" or "windows-1252".
        """
        if not (isinstance(source, (str, os.PathLike)) or hasattr(source, "read")):
            raise TypeError(f"expected a path or an open file, found {source!r:.60}")
        is_path = isinstance(source, (str, os.PathLike))
        with open(source, "rb") if is_path else nullcontext(source) as file:  # type: ignore[arg-type]
            board, names = read_file(
                file,
                range=range,
                usable=[usable] if isinstance(usable, str) else list(usable),
                pattern=pattern,
                pairs=pairs,
                header_rows=header_rows,
                name_columns=name_columns,
                delimiter=delimiter,
                encoding=encoding,
            )
        return cls._of(board.complement() if complement else board, names)

    @classmethod
    def _of(cls, native: _native.Board, names: tuple[Names, Names]) -> Board:
        board = object.__new__(cls)
        board._board, board._names = native, names
        return board

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._board.shape

    @property
    def row_names(self) -> Names:
        """The rows' labels from a data frame or a file, or None. They do not affect equality."""
        return self._names[0]

    @property
    def column_names(self) -> Names:
        """The columns' labels, or None."""
        return self._names[1]

    def complement(self) -> Board:
        """Returns the board with usable cells and holes swapped."""
        return Board._of(self._board.complement(), self._names)

    def most_rooks(self) -> int:
        """Returns the most rooks that fit. This is fast on any board."""
        return self._board.most_rooks()

    def rook_number(self, k: int | None = None, **options: Unpack[Keywords]) -> int:
        """Returns the number of ways to place k rooks."""
        return self._board.rook_number(rooks(k, self.shape), options_for("rook_number", options))

    def rook_polynomial(self, **options: Unpack[Keywords]) -> list[int]:
        """Returns the rook numbers for k from 0 to the shorter side."""
        return self._board.rook_polynomial(options_for("rook_polynomial", options))

    def hit_numbers(self, **options: Unpack[Keywords]) -> list[int]:
        """Of all ways to fill the shorter side, holes or not, counts those with 0, 1, … hits.

        A hit is a rook on a usable cell.
        """
        return self._board.hit_numbers(options_for("hit_numbers", options))

    def cell_counts(self, k: int | None = None, **options: Unpack[Keywords]) -> list[list[int]]:
        """Returns, for each cell, how many placements of k rooks use it."""
        return self._board.cell_counts(rooks(k, self.shape), options_for("cell_counts", options))

    def probabilities(self, k: int | None = None, **options: Unpack[Keywords]) -> list[list[float]]:
        """Returns, for each cell, the fraction of the placements that use it.

        If there is no placement, it raises a ValueError that says why.
        """
        k = rooks(k, self.shape)
        if k > self.most_rooks():
            raise ValueError(self._why_no_placement(k))
        return self._board.probabilities(k, options_for("probabilities", options))

    def placements(self, k: int | None = None) -> Iterator[tuple[int | None, ...]]:
        """Iterates over every placement of k rooks, in ascending order.

        A placement has each row's column from 0, or None if the row is empty.
        """
        return self._board.placements(rooks(k, self.shape))

    def draws(
        self, k: int | None = None, *, seed: int | None = None, **options: Unpack[Keywords]
    ) -> Iterator[tuple[int | None, ...]]:
        """Iterates endlessly over random placements of k rooks, independent and exactly uniform.

        If there is no placement, the iterator is empty and a warning says why. A seed produces the
        same draws on every machine, but may produce others in a later release.
        """
        seed = random.SystemRandom().getrandbits(64) if seed is None else operator.index(seed)
        if not 0 <= seed < 2**64:
            raise ValueError("seed must be from 0 to 2**64 - 1")
        k, chosen = rooks(k, self.shape), options_for("draws", options)
        if k > self.most_rooks():
            warnings.warn(self._why_no_placement(k), stacklevel=2)
        return self._board.draws(k, seed, chosen)

    def pairs(self, placement: Sequence[int | None]) -> list[tuple[Hashable, Hashable]]:
        """Returns the row's and the column's name for each rook, or their indices if unnamed."""
        rows, columns = self._labels()
        if len(placement) != len(rows) or any(
            column is not None and not 0 <= column < len(columns) for column in placement
        ):
            expected = f"a column below {len(columns)}, or None, for each of the {len(rows)} rows"
            raise ValueError(f"expected {expected}, found {placement!r:.60}")
        return [
            (row, columns[column]) for row, column in zip(rows, placement) if column is not None
        ]

    def _labels(self) -> list[Sequence[Hashable]]:
        return [names or range(side) for names, side in zip(self._names, self.shape)]

    def _why_no_placement(self, k: int) -> str:
        rows, columns = ([str(label) for label in labels] for labels in self._labels())
        return f"there is no placement: {self._board.why_no_placement(k, rows, columns)}"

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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("a Board cannot become an array without a copy")
        cells = import_module("numpy").frombuffer(cells_in(str(self)), "u1")
        return cells.reshape(self.shape).astype(int if dtype is None else dtype)

    # A pickle has the shape and the text, followed by the names if there are any.
    def __getstate__(self) -> tuple[Any, ...]:
        return (*self.shape, str(self), *(() if self._names == (None, None) else self._names))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rows, columns, text, *names = state
        self._board = _native.Board(rows, columns, cells_in(text))
        self._names = (names[0], names[1]) if names else (None, None)


def cells_in(text: str) -> bytes:
    """Returns one byte of 1 or 0 for each cell in a board's text."""
    return text.encode().translate(BITS, b"\n")


def labels_of(table: Any, index: list[Any] | None) -> tuple[Names, Names]:
    """Returns the labels of a data frame. Other matrices may have methods with the same names."""
    columns = getattr(table, "column_names", getattr(table, "columns", None))
    rows = index or getattr(table, "index", None)
    row_names, column_names = (
        tuple(labels) if isinstance(labels, Iterable) and isinstance(columns, Iterable) else None
        for labels in (rows, columns)
    )
    return row_names, column_names
