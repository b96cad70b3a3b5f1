"""Times the Python package and one peer, in turns, on the NumPy array given as JSON."""

import importlib
import json
import sys
from collections.abc import Callable
from functools import partial
from statistics import median

from solvers import median_time

load = importlib.import_module
peer, board = json.load(sys.stdin)
numpy, package = load("numpy"), load("chess_count")
cells = numpy.array(board, dtype=int)


def calls() -> tuple[Callable[[], object], Callable[[], object]]:
    """The peer's and ours. Only ours includes reading the array."""
    ours = partial(package.permanent, cells)
    if peer == "thewalrus":
        return partial(load("thewalrus").perm, cells.astype(float)), ours
    if peer == "sympy":
        return load("sympy").Matrix(cells).per, ours
    sage = load("sage.all__sagemath_modules")
    return sage.matrix(sage.ZZ, board).rook_vector, lambda: package.Board(cells).rook_polynomial()


theirs, ours = calls()
results = theirs(), ours()
# thewalrus works in floating point.
if not (numpy.isclose(*results) if peer == "thewalrus" else results[0] == results[1]):
    sys.exit(f"the solvers disagree: {results}")
rounds = [(median_time(theirs, 0.05), median_time(ours, 0.05)) for _ in range(3)]
# The second figure is our time, in nanoseconds.
json.dump(
    [median(one for one, _ in rounds), [round(1e9 * median(other for _, other in rounds))]],
    sys.stdout,
)
