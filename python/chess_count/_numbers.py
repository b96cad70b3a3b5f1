"""Decides which values are exact integers, by their value and by their type."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

# Equal numbers hash alike, so True, 1.0 and NumPy's 1 all find the key 1.
CELLS: dict[object, int] = {0: 0, 1: 1, "0": 0, "1": 1, ".": 0, "#": 1}

# A float may have been rounded from 2**precision up. Libraries are recognised by the names of their
# types, so that none has to be imported.
DOUBLE_PRECISION = 53
NARROW_FLOATS = [
    (re.compile("bfloat16"), 8),
    (re.compile("float16|halffloat"), 11),
    (re.compile(r"float32|complex64|^float$|: float\b"), 24),
]
FLOAT_CLASSES = re.compile("float|double|complex|real|^mp[fc]$")
TIME_TYPES = re.compile("date|time|duration|period")
RESIDUE_CLASSES = re.compile("^nmod|^fmpz_mod|^fq_|^integermod|^modularinteger|finitefieldelement")


def type_names(cells: Any) -> list[str]:
    """Returns the name of the type of an array's items, or one for each column of a table."""
    if hasattr(cells, "dtype"):
        types = [cells.dtype]
    elif hasattr(cells, "dtypes"):
        types = cells.dtypes
    elif hasattr(cells, "schema"):
        types = cells.schema.types
    else:
        types = [cells.type] if hasattr(cells, "to_pylist") else []
    return list(map(name_of, types))


@lru_cache(typed=True)
def name_of(item_type: Any) -> str:
    """NumPy takes longer to name a type than we take to read a small array."""
    return str(item_type).lower()


@lru_cache
def precision_of(type_name: str) -> int:
    """Returns the bits of precision that a float of this type has."""
    # NumPy names a type of the other byte order by a code, such as ">f4".
    name = {"f2": "float16", "f4": "float32", "c8": "complex64"}.get(type_name[1:], type_name)
    return next((bits for names, bits in NARROW_FLOATS if names.search(name)), DOUBLE_PRECISION)


def check_item_types(cells: Any) -> None:
    """Refuses an array or a table of dates or durations, which would convert to integers."""
    for name in type_names(cells):
        if TIME_TYPES.search(name) or name[1:].startswith("m8"):
            raise ValueError(f"expected integers, found dates or durations of the type {name}")


@cache
def is_never_an_integer(value_type: type) -> bool:
    """Whether it is a date, a duration or a residue. Such a value may compare equal to an integer."""
    name = value_type.__name__.lower()
    return bool(TIME_TYPES.search(name) or RESIDUE_CLASSES.search(name))


def as_integer(value: Any) -> int | None:
    """Returns the integer that a value of any type equals exactly, if there is one."""
    if hasattr(value, "as_py"):
        value = value.as_py()
    if isinstance(value, str):
        return CELLS.get(value)
    if is_never_an_integer(value.__class__):
        return None
    # Some types refuse these operations, and NaN and infinity cannot become integers.
    with suppress(TypeError, ValueError, ArithmeticError):
        whole = int(value.real if isinstance(value, complex) else value)
        return whole if value == whole or value - whole == 0 else None
    with suppress(TypeError, ValueError, ArithmeticError):
        return next((int(truth) for truth in (False, True) if value == truth), None)
    return None


def float_precision(value: Any) -> int | None:
    """Returns the bits of precision of a float of any library, or None for an exact number."""
    item_type = value.type if hasattr(value, "as_py") else getattr(value, "dtype", None)
    if item_type is not None:
        name = name_of(item_type)
        return precision_of(name) if FLOAT_CLASSES.search(name) else None
    is_float = isinstance(value, float) or FLOAT_CLASSES.search(type(value).__name__.lower())
    return DOUBLE_PRECISION if is_float else None
