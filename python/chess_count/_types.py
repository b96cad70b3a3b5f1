"""The types of the items in arrays and tables. One that is not listed here is refused.

Libraries are recognised by attributes and by the names of their types, so that none is imported.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

# A float may have been rounded from 2**precision up.
DOUBLE_PRECISION = 53
FLOAT_PRECISIONS = {
    "bfloat16": 8,
    "float16": 11,
    "halffloat": 11,
    "float32": 24,
    "float": 24,
    "complex64": 24,
    **dict.fromkeys(["float64", "double", "float96", "float128"], DOUBLE_PRECISION),
    **dict.fromkeys(["complex128", "complex192", "complex256"], DOUBLE_PRECISION),
}
MACHINE_INTEGERS = re.compile(r"bool|boolean|u?int(8|16|32|64)")
# These hold their values exactly, and each value is then judged by itself.
OTHER_TYPES = re.compile(
    r"u?int128|decimal\d*|object|null|(large_)?(str|string|bytes)(\d*|_view|dtype\d*)|categorical|enum"
)
# The attributes that lead from a wrapped type to the type inside: pandas's ArrowDtype and
# SparseDtype, pyarrow's dictionaries, run-end encodings and lists, and polars's lists.
WRAPPED = ["pyarrow_dtype", "subtype", "value_type", "inner"]


class ItemType(NamedTuple):
    """The bits of precision that a float has, and whether NumPy can hold the items as they are."""

    precision: int = DOUBLE_PRECISION
    is_plain: bool = True


def item_types(cells: Any) -> list[ItemType]:
    """Returns the type of an array's items, or one for each column of a table."""
    if hasattr(cells, "dtype"):
        types = [cells.dtype]
    elif hasattr(cells, "dtypes"):
        types = cells.dtypes
    elif hasattr(cells, "schema"):
        types = cells.schema.types
    else:
        types = [cells.type] if hasattr(cells, "to_pylist") else []
    return [item_type(dtype) for dtype in types] or [ItemType()]


def item_type(dtype: Any) -> ItemType:
    inner = unwrapped(dtype)
    name = name_of(inner)
    if name in FLOAT_PRECISIONS or MACHINE_INTEGERS.fullmatch(name):
        return ItemType(FLOAT_PRECISIONS.get(name, DOUBLE_PRECISION), is_plain=inner is dtype)
    if OTHER_TYPES.fullmatch(name):
        return ItemType(is_plain=False)
    raise ValueError(f"expected integers, found items of the type {inner}")


def unwrapped(dtype: Any) -> Any:
    """Returns the type of the values themselves, inside any encoding."""
    categories = getattr(dtype, "categories", None)
    if hasattr(categories, "dtype"):
        return unwrapped(categories.dtype)  # type: ignore[union-attr]
    # pandas's intervals have a subtype too, but they are no encoding of it.
    if not hasattr(dtype, "closed"):
        for attribute in WRAPPED:
            if hasattr(dtype, attribute):
                return unwrapped(getattr(dtype, attribute))
    return dtype


@lru_cache(typed=True)
def name_of(dtype: Any) -> str:
    """Returns "float32" for "torch.float32", and "decimal128" for "decimal128(5, 2)".

    It is cached, because NumPy takes longer to name a type than we take to read a small array.
    """
    name = str(getattr(dtype, "name", dtype)).lower()
    return re.split(r"[(\[]", name)[0].rpartition(".")[2]
