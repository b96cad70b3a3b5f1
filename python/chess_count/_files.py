"""Reads the text of a board file."""

from __future__ import annotations

import warnings
from collections.abc import Hashable
from typing import Any, Optional

from . import _native

Names = Optional[tuple[Hashable, ...]]


def read_file(file: Any, stacklevel: int = 3, **keywords: Any) -> tuple[Any, tuple[Names, Names]]:
    """Returns the native board and its names, and warns about any text that was skipped."""
    board, rows, columns, notices = _native.read_file(file.read, **keywords)
    # A range skips the rest on purpose.
    if keywords.get("range") is None:
        for notice in notices:
            warnings.warn(notice, stacklevel=stacklevel)
    return board, (rows and tuple(rows), columns and tuple(columns))
