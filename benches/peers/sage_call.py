"""Times SageMath's rook_vector on the board given as JSON, in a process that can be stopped."""

import importlib
import json
import sys

from solvers import median_time

sage = importlib.import_module("sage.all__sagemath_modules")
# The first call loads modules.
sage.matrix(sage.ZZ, [[1, 0], [0, 1]]).rook_vector()

matrix = sage.matrix(sage.ZZ, json.load(sys.stdin))
results: list[list[int]] = []
seconds = median_time(lambda: results.append(matrix.rook_vector()))
json.dump([seconds, [int(count) for count in results[0]]], sys.stdout)
