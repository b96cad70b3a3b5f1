"""Decides which single values are exact integers."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from typing import Any

from ._types import DOUBLE_PRECISION, FLOAT_PRECISIONS, name_of, unwrapped

# Equal numbers hash alike, so True, 1.0 and NumPy's 1 all find the key 1.
CELLS: dict[object, int] = {0: 0, 1: 1, "0": 0, "1": 1, ".": 0, "#": 1}

# Libraries are recognised by the names of their classes, so that none has to be imported.
FLOAT_CLASSES = re.compile("float|double|complex|real|^mp[fc]$")
TIME_TYPES = re.compile("date|time|duration|period")
RESIDUE_CLASSES = re.compile("^nmod|^fmpz_mod|^fq_|^integermod|^modularinteger|finitefieldelement")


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
        return FLOAT_PRECISIONS.get(name_of(unwrapped(item_type)))
    is_float = isinstance(value, float) or FLOAT_CLASSES.search(type(value).__name__.lower())
    return DOUBLE_PRECISION if is_float else None
