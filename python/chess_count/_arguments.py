"""The arguments that the counting functions share."""

from __future__ import annotations

import operator
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict

from ._cells import MAX_SIDE
from ._native import Options

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:
    Unpack = defaultdict(lambda: Any)

__all__ = ["Keywords", "Unpack", "options_for", "rooks"]

DEFAULTS = Options()


class Keywords(TypedDict, total=False):
    threads: int
    unlimited: bool
    memory: float
    progress: Callable[[float], object] | None


def options_for(function: str, keywords: Keywords) -> Options:
    for keyword in keywords:
        if keyword not in Keywords.__optional_keys__:
            advice = "; for k rooks, use a board's rook_number(k)" if keyword == "k" else ""
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{advice}")
    return Options(**keywords) if keywords else DEFAULTS


def rooks(k: int | None, shape: tuple[int, int]) -> int:
    """Checks k, which defaults to the shorter side."""
    k = min(shape) if k is None else operator.index(k)
    if k < 0:
        raise ValueError(f"k must be 0 or more, not {k}")
    # Any larger k has the same answer, and this one fits a machine word.
    return min(k, MAX_SIDE + 1)
