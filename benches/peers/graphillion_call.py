"""Times Graphillion drawing perfect matchings, for the JSON [board, draws]."""

import importlib
import itertools
import json
import sys
import time

graph_set = importlib.import_module("graphillion").GraphSet
board, count = json.load(sys.stdin)
edges = [
    (row, len(board) + column)
    for row, cells in enumerate(board)
    for column, cell in enumerate(cells)
    if cell
]

start = time.perf_counter()
graph_set.set_universe(edges)
matchings = graph_set.perfect_matchings()
# Its draws never repeat, so a small family is started again.
again = itertools.chain.from_iterable(matchings.rand_iter() for _ in itertools.count())
produced = sum(1 for _ in itertools.islice(again, count))
json.dump([time.perf_counter() - start, [produced]], sys.stdout)
