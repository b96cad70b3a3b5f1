"""Converts text, sequences and arrays to a board."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from importlib import import_module
from itertools import islice
from typing import Any

from ._native import Board

MAX_SIDE = 4096
# Equal numbers hash alike, so True, 1.0 and NumPy's 1 all find the key 1.
CELLS: dict[object, int] = {0: 0, 1: 1, "0": 0, "1": 1, ".": 0, "#": 1}
# A cache for `stored_one`, because asking NumPy takes longer than a small count.
ONES: dict[object, bytes] = {}


def read(cells: Any) -> Board:
    shape = getattr(cells, "shape", None)
    if shape is not None:
        if len(shape) != 2:
            raise ValueError(f"a board has 2 dimensions, but this has the shape {tuple(shape)}")
        if shape[0] > MAX_SIDE or shape[1] > MAX_SIDE:
            raise too_large()
        return from_array(cells, *shape)
    if isinstance(cells, str):
        board, notices = Board.from_text(cells)
        for notice in notices:
            warnings.warn(notice, stacklevel=3)
        return board
    return from_rows(cells)


def too_large() -> ValueError:
    return ValueError(f"a board has at most {MAX_SIDE} rows and columns")


def bad_cell(row: int, column: int, value: object) -> ValueError:
    return ValueError(f"expected 0 or 1 at [{row}, {column}], found {value!r:.60}")


def from_array(cells: Any, rows: int, columns: int) -> Board:
    """Reads anything with a shape: NumPy, pandas, SciPy's sparse matrices and SymPy."""
    if rows == 0 or columns == 0:
        return Board(rows, columns, b"")
    if hasattr(cells, "toarray"):
        cells = cells.toarray()
    elif hasattr(cells, "to_numpy"):
        cells = cells.to_numpy()
    one = stored_one(getattr(cells, "dtype", None))
    if one is None:
        return from_rows(cells.tolist())
    is_masked = hasattr(cells, "mask")
    board = None if is_masked else Board.from_items(rows, columns, cells.tobytes(), one)
    if board is not None:
        return board

    # Other bytes may still be 0 or 1, as -0.0 is.
    usable = cells == 1
    is_bad = (cells != usable).filled(True) if is_masked else cells != usable
    if is_bad.any():
        row, column = divmod(int(is_bad.argmax()), columns)
        raise bad_cell(row, column, cells[row : row + 1].tolist()[0][column])
    return Board(rows, columns, usable.tobytes())


def stored_one(dtype: Any) -> bytes | None:
    """The bytes of 1 in a numeric type of NumPy, which is installed if there is such a type."""
    if dtype not in ONES and getattr(dtype, "kind", "O") in "biufc":
        ONES[dtype] = import_module("numpy").ones(1, dtype).tobytes()
    return ONES.get(dtype)


def listed(items: Any, what: str) -> list[Any]:
    is_ordered = isinstance(items, Iterable) and not isinstance(items, (Mapping, set, frozenset))
    if not is_ordered:
        raise ValueError(f"expected {what}, found {items!r:.60}")
    found = list(islice(items, MAX_SIDE + 1))
    if len(found) > MAX_SIDE:
        raise too_large()
    return found


def from_rows(cells: Any) -> Board:
    rows = listed(cells, "a board of rows")
    if all(isinstance(row, str) for row in rows):
        return Board.from_rows(rows)
    packed: list[bytes] = []
    for index, row in enumerate(rows):
        packed.append(pack(index, listed(row, f"a row of cells at [{index}]")))
        if len(packed[index]) != len(packed[0]):
            raise ValueError(
                f"row {index} has {len(packed[index])} cells, but row 0 has {len(packed[0])}"
            )
    return Board(len(packed), len(packed[0]), b"".join(packed))


def pack(row: int, values: list[Any]) -> bytes:
    packed = bytearray()
    try:
        for value in values:
            packed.append(CELLS[value])
    except (KeyError, TypeError):
        raise bad_cell(row, len(packed), values[len(packed)]) from None
    return bytes(packed)
