"""Times the Python package and one peer, in turns, on the NumPy array given as JSON."""

import importlib
import json
import sys
import timeit
from collections.abc import Callable
from functools import partial
from statistics import median

load = importlib.import_module
peer, board = json.load(sys.stdin)
numpy, package = load("numpy"), load("chess_count")
cells = numpy.array(board, dtype=int)
Call = Callable[[], object]


def calls() -> tuple[Call, Call]:
    """The peer's and ours. Only ours includes reading the array."""
    ours = partial(package.permanent, cells)
    if peer == "thewalrus":
        return partial(load("thewalrus").perm, cells.astype(float)), ours
    if peer == "qc-permanent":
        return partial(load("permanent").opt, cells.astype(float)), ours
    if peer == "sympy":
        return load("sympy").Matrix(cells).per, ours
    if peer == "det":
        return partial(numpy.linalg.det, cells), ours
    if peer == "first draw":
        return ours, lambda: next(package.Board(cells).draws())
    sage = load("sage.all__sagemath_modules")
    return sage.matrix(sage.ZZ, board).rook_vector, lambda: package.Board(cells).rook_polynomial()


def seconds(call: Call) -> float:
    """Repeats a call for about 50 ms. Some take less time than reading a clock."""
    times = max(1, int(0.05 / timeit.timeit(call, number=1)))
    return timeit.timeit(call, number=times) / times


theirs, ours = calls()
results = theirs(), ours()
# These two work in floating point.
is_close = peer in ("thewalrus", "qc-permanent") and numpy.isclose(*results)
if peer not in ("det", "first draw") and not (is_close or results[0] == results[1]):
    sys.exit(f"the solvers disagree: {results}")
rounds = [(seconds(theirs), seconds(ours)) for _ in range(5)]
# The second figure is our time, in nanoseconds.
json.dump(
    [median(one for one, _ in rounds), [round(1e9 * median(other for _, other in rounds))]],
    sys.stdout,
)
