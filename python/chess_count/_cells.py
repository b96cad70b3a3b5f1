"""Converts sequences, arrays and the matrices of other libraries to a native board."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import Any

from ._native import Board, WeightedBoard, read_array

MAX_SIDE = 4096
# Equal numbers hash alike, so True, 1.0 and NumPy's 1 all find the key 1.
CELLS: dict[object, int] = {0: 0, 1: 1, "0": 0, "1": 1, ".": 0, "#": 1}


def read_matrix(cells: Any, weights: bool) -> Any:
    """Returns a Board if every cell is 0 or 1, and otherwise a WeightedBoard if that is allowed."""
    shape = getattr(cells, "shape", None)
    if isinstance(shape, tuple):
        if len(shape) == 2:
            return from_array(cells, *shape, weights)
        # A one-dimensional array may hold rows, as strings or as lists.
        if len(shape) != 1 or getattr(getattr(cells, "dtype", None), "kind", "O") in "biufc":
            raise ValueError(f"a board has 2 dimensions, but this has the shape {tuple(shape)}")
    elif hasattr(cells, "nodes") and hasattr(cells, "edges"):
        advice = "for a bipartite graph, pass networkx.bipartite.biadjacency_matrix(graph, rows)"
        raise ValueError(f"expected a matrix, found a graph; {advice}")
    elif hasattr(cells, "keys"):
        raise ValueError("expected a matrix, found a mapping; pass a list of its rows")
    return from_rows(cells, weights)


def too_large() -> ValueError:
    return ValueError(f"a board has at most {MAX_SIDE} rows and columns")


def bad_cell(row: int, column: int, value: object, weights: bool) -> ValueError:
    expected = "an integer" if weights else "0 or 1"
    advice = "" if as_integer(value) is None else "; for other integers, use WeightedBoard"
    return ValueError(f"expected {expected} at [{row}, {column}], found {value!r:.60}{advice}")


def from_array(cells: Any, rows: int, columns: int, weights: bool) -> Any:
    """Reads anything with a shape. Arrays of machine numbers are read in Rust."""
    if rows > MAX_SIDE or columns > MAX_SIDE:
        raise too_large()
    if rows == 0 or columns == 0:
        return Board(rows, columns, b"")
    array = as_array(cells)
    board = read_array(array, False)
    if isinstance(board, int) and weights:
        board = read_array(array, True)
    if isinstance(board, int):
        row, column = divmod(board, columns)
        value = array[row].tolist()[column]
        # An integer that does not fit 64 bits is still a weight.
        if not weights or as_integer(value) is None:
            raise bad_cell(row, column, value, weights)
    return board if isinstance(board, (Board, WeightedBoard)) else from_rows(array, weights)


def as_array(cells: Any) -> Any:
    """Converts a sparse matrix or a table to a NumPy array. Anything else is left as it is."""
    if hasattr(cells, "toarray"):
        return cells.toarray()
    if hasattr(cells, "to_numpy"):
        array = cells.to_numpy()
    elif hasattr(cells, "__array__") and not hasattr(cells, "tolist"):
        array = import_module("numpy").asarray(cells)
    else:
        return cells
    # A table with columns of floats and of large integers has had the integers rounded.
    if array.dtype.kind == "f" and (abs(array) >= 2**53).any():
        if not hasattr(cells, "astype"):
            raise ValueError("numbers from 2**53 up may get rounded here; pass a list of rows")
        return import_module("numpy").asarray(cells.astype(object))
    return array


def listed(items: Any, what: str) -> list[Any]:
    iterator = None
    if not isinstance(items, (Mapping, set, frozenset)):
        with suppress(TypeError):
            iterator = iter(items)
    if iterator is None:
        raise ValueError(f"expected {what}, found {items!r:.60}")
    found = list(islice(iterator, MAX_SIDE + 1))
    if len(found) > MAX_SIDE:
        raise too_large()
    return found


def from_rows(cells: Any, weights: bool) -> Any:
    # Some matrices iterate over their cells and not their rows, but `tolist` always returns rows.
    plain = cells.tolist() if hasattr(cells, "tolist") else cells
    rows = listed(plain, "a board of rows, such as nested lists or a 2-D array")
    if all(isinstance(row, str) for row in rows):
        return Board.from_rows(rows)
    integers: list[int] = []
    for index, row in enumerate(rows):
        values = listed(row, f"a row of cells at [{index}]")
        if index == 0:
            columns = len(values)
        integers += integers_in(index, values, weights)
        if len(values) != columns:
            raise ValueError(f"row {index} has {len(values)} cells, but row 0 has {columns}")
    if set(integers) <= {0, 1}:
        return Board(len(rows), columns, bytes(integers))
    return WeightedBoard(len(rows), columns, integers)


def integers_in(row: int, values: list[Any], weights: bool) -> list[int]:
    with suppress(KeyError, TypeError):
        return [CELLS[value] for value in values]
    integers = []
    for column, value in enumerate(values):
        integer = value if type(value) is int else as_integer(value)
        if integer is None or not (weights or integer in (0, 1)):
            raise bad_cell(row, column, value, weights)
        integers.append(integer)
    return integers


def as_integer(value: Any) -> int | None:
    """Returns the integer that a value of any type equals exactly, if there is one."""
    if hasattr(value, "as_py"):
        value = value.as_py()
    if isinstance(value, str):
        return CELLS.get(value)
    # Some types refuse these operations, and NaN and infinity cannot become integers.
    with suppress(TypeError, ValueError, ArithmeticError):
        whole = int(value.real if isinstance(value, complex) else value)
        return whole if value == whole or value - whole == 0 else None
    with suppress(TypeError, ValueError, ArithmeticError):
        return next((int(truth) for truth in (False, True) if value == truth), None)
    return None
