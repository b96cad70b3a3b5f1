"""Installs FLINT and SageMath under target/peers, and times them beside chess-count on Linux.

Every count that two solvers both give must agree.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import boards
from boards import Board
from solvers import Flint, Ours, Result, Sage

ROUNDS = 5


def side_by_side(name: str, first: Callable[[], Result], second: Callable[[], Result]) -> None:
    """Prints the median ratio of the first solver's time to the second's, run in turns."""
    pairs = [(first(), second()) for _ in range(ROUNDS)]
    seconds = [median(result[0] for result in side) for side in zip(*pairs, strict=True)]
    ratio = median(one[0] / other[0] for one, other in pairs)
    print(f"  {name:<26}{seconds[0]:>10.6f} s /{seconds[1]:>10.6f} s ={ratio:>8.2f}", flush=True)


def agreeing(call: Callable[[], Result], expected: list[int]) -> Callable[[], Result]:
    """`call`, which now fails unless its counts end with `expected`."""

    def checked() -> Result:
        result = call()
        if result[1][-len(expected) :] != expected:
            raise RuntimeError(f"the solvers disagree: {result[1]} and {expected}")
        return result

    return checked


def against_flint(ours: Ours, named: dict[str, Board]) -> None:
    flint = Flint()
    dense = {n: named.get(f"random_{n}") or boards.dense(n) for n in (4, 8, 12, 24, 28)}
    print("Permanent: FLINT / chess-count")
    for n, board in dense.items():
        call = partial(ours.count, board, n)
        side_by_side(f"random_{n}", agreeing(partial(flint.permanent, board), call()[1]), call)

    print("Whole polynomial: chess-count / FLINT's permanent of random_24")
    unit = partial(flint.permanent, dense[24])
    side_by_side("random_24", agreeing(partial(ours.count, dense[24]), unit()[1]), unit)
    for name, board in boards.structured().items():
        side_by_side(name, partial(ours.count, board), unit)


def against_sage(ours: Ours, named: dict[str, Board], patience: float) -> None:
    sage = Sage()
    print("Whole polynomial: SageMath / chess-count")
    for name, board in named.items():
        theirs = sage.polynomial(board, patience)
        if theirs is None:
            print(f"  {name:<26}SageMath takes over {patience:.0f} s", flush=True)
            continue
        seconds, _ = agreeing(partial(ours.count, board), theirs[1])()
        ratio = theirs[0] / seconds
        print(f"  {name:<26}{theirs[0]:>10.6f} s /{seconds:>10.6f} s ={ratio:>8.0f}", flush=True)


def on_two_threads(ours: Ours) -> None:
    print("Whole polynomial: one thread / two")
    one = partial(ours.count, boards.dense(26))
    side_by_side("random_26", one, agreeing(partial(one, threads=2), one()[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=Path, help="use the NAME.txt boards in this directory")
    parser.add_argument("--patience", type=float, default=60, help="seconds that SageMath gets")
    arguments = parser.parse_args()
    named = boards.from_directory(arguments.boards) if arguments.boards else boards.for_sage()
    ours = Ours()
    against_flint(ours, named)
    on_two_threads(ours)
    against_sage(ours, named, arguments.patience)


if __name__ == "__main__":
    main()
