"""Converts sequences, arrays and the matrices of other libraries to a native board."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import Any

from ._native import Board, WeightedBoard, read_array
from ._numbers import CELLS, as_integer, float_precision, is_never_an_integer
from ._types import FLOAT_PRECISIONS, ItemType, item_types

MAX_SIDE = 4096


def read_matrix(cells: Any, weights: bool) -> Any:
    """Returns a Board if every cell is 0 or 1, and otherwise a WeightedBoard if that is allowed."""
    types = item_types(cells)
    shape = getattr(cells, "shape", None)
    if isinstance(shape, tuple):
        if len(shape) == 2:
            return from_array(cells, *shape, weights, types)
        # A one-dimensional array may hold rows, as strings or as lists.
        if len(shape) != 1 or getattr(getattr(cells, "dtype", None), "kind", "O") in "biufc":
            raise ValueError(f"a board has 2 dimensions, but this has the shape {tuple(shape)}")
    elif hasattr(cells, "nodes") and hasattr(cells, "edges"):
        advice = "for a bipartite graph, pass networkx.bipartite.biadjacency_matrix(graph, rows)"
        raise ValueError(f"expected a matrix, found a graph; {advice}")
    elif hasattr(cells, "keys"):
        raise ValueError("expected a matrix, found a mapping; pass a list of its rows")
    return from_rows(cells, weights, [item.precision for item in types])


def split_off_index(table: Any) -> tuple[Any, list[Any] | None]:
    """Separates a pyarrow table from the columns that were the index of a pandas frame."""
    metadata = getattr(getattr(table, "schema", None), "pandas_metadata", None)
    if not metadata:
        return table, None
    index = [name for name in metadata.get("index_columns", ()) if name in table.column_names]
    if not index:
        return table, None
    levels = [table[name].to_pylist() for name in index]
    others = [at for at, name in enumerate(table.column_names) if name not in index]
    return table.select(others), levels[0] if len(levels) == 1 else list(zip(*levels))


def too_large() -> ValueError:
    return ValueError(f"a board has at most {MAX_SIDE} rows and columns")


def from_array(cells: Any, rows: int, columns: int, weights: bool, types: list[ItemType]) -> Any:
    """Reads anything with a shape. Arrays of machine numbers are read in Rust."""
    if rows > MAX_SIDE or columns > MAX_SIDE:
        raise too_large()
    if rows == 0 or columns == 0:
        return Board(rows, columns, b"")
    # Converting the items to Python's floats hides that they had less precision.
    precisions = [item.precision for item in types]
    array = as_array(cells, types)
    board = read_array(array, False)
    if isinstance(board, int) and weights:
        board = read_array(array, True)
    if isinstance(board, int):
        # This is the first item that Rust could not read. It raises, unless it is only a long weight.
        row, column = divmod(board, columns)
        precision = precisions[column % len(precisions)]
        integer_at(row, column, array[row].tolist()[column], weights, precision)
    if isinstance(board, (Board, WeightedBoard)):
        return board
    return from_rows(array, weights, precisions)


def as_array(cells: Any, types: list[ItemType]) -> Any:
    """Converts a sparse matrix or a table to a NumPy array, or to rows if that would change it."""
    if hasattr(cells, "toarray"):
        return cells.toarray()
    if hasattr(cells, "columns") and (hasattr(cells, "dtypes") or hasattr(cells, "schema")):
        return table_as_array(cells, types)
    if hasattr(cells, "__array__") and not hasattr(cells, "tolist"):
        return import_module("numpy").asarray(cells)
    return cells


def table_as_array(table: Any, types: list[ItemType]) -> Any:
    """NumPy gives all the columns one type, which may round them or fill in their nulls."""
    if all(item.is_plain for item in types):
        array = table.to_numpy() if hasattr(table, "to_numpy") else table.__array__()
        # A null has become NaN, which fails this test too.
        limit = 2.0 ** min(item.precision for item in types)
        if array.dtype.kind in "biu" or array.dtype.kind == "f" and (abs(array) < limit).all():
            return array
    if hasattr(table, "iloc"):
        columns = [column.tolist() for _, column in table.items()]
    elif hasattr(table, "get_columns"):
        columns = [column.to_list() for column in table.get_columns()]
    else:
        columns = [column.to_pylist() for column in table.columns]
    return list(zip(*columns))


def listed(items: Any, what: str) -> list[Any]:
    is_bytes = isinstance(items, (bytes, bytearray))
    if is_bytes:
        advice = "decode text first, or pass a list of integers"
        raise ValueError(f"expected {what}, found the bytes {items!r:.60}; {advice}")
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


def from_rows(cells: Any, weights: bool, precisions: list[int]) -> Any:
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
        # A row of the standard library's `array` has narrow floats too.
        is_narrow = getattr(row, "typecode", None) == "f"
        row_precisions = [FLOAT_PRECISIONS["float32"]] if is_narrow else precisions
        integers += integers_in(index, values, weights, row_precisions)
        if len(values) != columns:
            raise ValueError(f"row {index} has {len(values)} cells, but row 0 has {columns}")
    if set(integers) <= {0, 1}:
        return Board(len(rows), columns, bytes(integers))
    return WeightedBoard(len(rows), columns, integers)


def integers_in(row: int, values: list[Any], weights: bool, precisions: list[int]) -> list[int]:
    value_types = set(map(type, values))
    if weights and value_types == {int}:
        return values
    if not any(map(is_never_an_integer, value_types)):
        with suppress(KeyError, TypeError):
            return [CELLS[value] for value in values]
    return [
        integer_at(row, column, value, weights, precisions[column % len(precisions)])
        for column, value in enumerate(values)
    ]


def integer_at(row: int, column: int, value: Any, weights: bool, precision: int) -> int:
    """Returns the integer in one cell. If it is a float, it had at most this precision."""
    integer = as_integer(value)
    own_precision = float_precision(value)
    if is_never_an_integer(value.__class__):
        advice = f", which is of the type {type(value).__name__}"
    elif integer is None:
        advice = ""
    elif not weights and integer not in (0, 1):
        advice = "; for other integers, use WeightedBoard"
    elif own_precision is not None and abs(integer) >= 2 ** min(precision, own_precision):
        limit = f"2**{min(precision, own_precision)}"
        advice = f"; a float from {limit} up may have been rounded, so pass integers"
    else:
        return integer
    expected = "an integer" if weights else "0 or 1"
    raise ValueError(f"expected {expected} at [{row}, {column}], found {value!r:.60}{advice}")
