"""Goes through a stack of matrices a piece at a time, so that it can report and be stopped."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._arguments import Keywords
from ._native import small_permanents

# A piece has at most this many matrices, and about this many terms. That takes some milliseconds.
MAX_MATRICES = 2**14
TERMS = 2**19


def dimensions_of(cells: Any) -> int | None:
    shape = getattr(cells, "shape", None)
    return len(shape) if isinstance(shape, tuple) else None


def is_stack(cells: Any) -> bool:
    if isinstance(cells, (list, tuple)):
        return len(cells) > 0 and all(dimensions_of(matrix) == 2 for matrix in cells)
    return dimensions_of(cells) == 3


def map_stack(permanent: Callable[..., int], stack: Any, options: Keywords) -> list[int]:
    """Returns the `permanent` of each matrix."""
    progress = options.get("progress")
    total = stack.shape[0] if hasattr(stack, "shape") else len(stack)
    results: list[int] = []

    def report(of_matrix: float) -> None:
        if progress is not None:
            progress((len(results) + of_matrix) / total)

    for_one: Keywords = {**options, "progress": report} if progress else options
    side = max(stack.shape[1:]) if hasattr(stack, "shape") else 0
    step = min(max(TERMS >> side, 1), MAX_MATRICES)
    for start in range(0, total, step):
        piece = stack[start : start + step]
        small = small_permanents(piece, 3)
        if small is not None:
            results += small
            report(0)
            continue
        for matrix in piece:
            try:
                results.append(permanent(matrix, **for_one))
            except ValueError as error:
                raise ValueError(f"matrix {len(results)}: {error}") from error
            report(0)
    return results
