"""Times chess-count beside FLINT, SageMath, other libraries and another checkout, on Linux.

The peers are installed under target/peers. Every count that two solvers both give must agree.
"""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import boards
from boards import Board
from solvers import PROJECT, Flint, InPython, Ours, Refused, Result

ROUNDS = 3
SAGE = ["passagemath-modules", "passagemath-graphs", "passagemath-flint"]
Call = Callable[[], Result]


def show(name: str, first: float, second: float, ratio: float) -> None:
    print(f"  {name:<38}{first:>12.8f} s /{second:>12.8f} s ={ratio:>9.3f}", flush=True)


def side_by_side(name: str, first: Call, second: Call) -> None:
    """Prints the median ratio of the first solver's time to the second's, run in turns."""
    pairs = [(first()[0], second()[0]) for _ in range(ROUNDS)]
    seconds = [median(side) for side in zip(*pairs, strict=True)]
    show(name, seconds[0], seconds[1], median(one / other for one, other in pairs))


def agreeing(call: Call, expected: list[int]) -> Call:
    """`call`, which now fails unless its counts end with `expected`."""

    def checked() -> Result:
        result = call()
        if result[1][-len(expected) :] != expected:
            raise RuntimeError(f"the solvers disagree: {result[1]} and {expected}")
        return result

    return checked


class Comparison:
    def __init__(self, baseline: Path | None, patience: float) -> None:
        self.baseline_path, self.patience = baseline, patience
        self.ours, self.peer = Ours(PROJECT), Flint()
        self.unit = partial(self.peer.permanent, boards.dense(24))

    def counts(self) -> list[tuple[str, Board, int | None]]:
        """Each board with its k, or None for the whole polynomial."""
        dense = [(f"random_{n}", boards.dense(n), None) for n in (12, 20, 24)]
        seeded = boards.structured()
        return dense + [(name, boards.shuffled(board), k) for name, board, k in seeded]

    def flint(self) -> None:
        print("Permanent: FLINT / chess-count")
        for n in [*range(4, 17), 24, 28]:
            board = boards.dense(n)
            call = partial(self.ours.permanent if n <= 16 else partial(self.ours.count, k=n), board)
            theirs = agreeing(partial(self.peer.permanent, board), call()[1])
            side_by_side(f"random_{n}", theirs, call)

    def small(self) -> None:
        print("Permanent of signed integers, with its text: FLINT / chess-count")
        sides = range(4, 13)
        print("  bits" + "".join(f"{f'side {n}':>9}" for n in sides))
        ratios = {}
        for bits in range(4, 64):
            for n in sides:
                board = boards.signed(n, bits)
                ours = partial(self.ours.weighted, board)
                theirs = agreeing(partial(self.peer.permanent, board, with_text=True), ours()[1])
                ratios[n, bits] = median(theirs()[0] / ours()[0] for _ in range(5))
            print(f"  {bits:>4}" + "".join(f"{ratios[n, bits]:>9.2f}" for n in sides), flush=True)
        least = min(ratios, key=ratios.__getitem__)
        print(f"  least {ratios[least]:.2f} at {least}, median {median(ratios.values()):.2f}")

    def weights(self) -> None:
        print("Permanent of signed integers: FLINT / chess-count")
        for bits, largest in [(4, 24), (16, 22), (64, 20)]:
            for n in range(13, largest + 1):
                board = boards.signed(n, bits)
                ours = partial(self.ours.weighted, board)
                theirs = agreeing(partial(self.peer.permanent, board), ours()[1])
                side_by_side(f"{bits} bits, side {n}", theirs, ours)

        print("A band with weights: chess-count / FLINT's permanent of random_24")
        band = boards.shuffled(boards.signed(200, 4, reach=3))
        side_by_side("band_200", partial(self.ours.weighted, band), self.unit)

        print("Whole polynomial of signed integers: SageMath / chess-count")
        sage, board = InPython("sage", SAGE, self.patience), boards.signed(16, 4)
        self.once("4 bits, side 16", sage.call(board), partial(self.ours.weighted, board, True))

    def easy(self) -> None:
        print("Easy matrices, whole process: chess-count / FLINT's permanent of random_24")
        for name, matrix, arguments in boards.easy_matrices():
            ours = partial(self.ours.command, boards.shuffled(matrix), [*arguments, "--weights"])
            side_by_side(f"{' '.join(arguments)} {name}", ours, self.unit)

    def units(self) -> None:
        print("Counts: chess-count / FLINT's permanent of random_24")
        coprime = [(f"coprime_{n}", boards.shuffled(boards.coprime(n)), n) for n in range(1, 51)]
        slowest = max(coprime, key=lambda case: self.ours.count(case[1], case[2], seconds=0)[0])
        for name, board, k in [*self.counts(), slowest]:
            side_by_side(f"{name}, k = {k or 'all'}", partial(self.ours.count, board, k), self.unit)

    def baseline(self) -> None:
        if self.baseline_path is None:
            return
        print("Counts: the baseline / chess-count")
        older = Ours(self.baseline_path)
        permanents = [(f"random_{n}", boards.dense(n), n) for n in (8, 12, 24, 28, 34)]
        for name, board, k in [*permanents, *self.counts(), ("random_28", boards.dense(28), None)]:
            ours, title = partial(self.ours.count, board, k), f"{name}, k = {k or 'all'}"
            try:
                side_by_side(title, agreeing(partial(older.count, board, k), ours()[1]), ours)
            except Refused:
                print(f"  {title:<38}the baseline refuses it")

    def threads(self) -> None:
        print("Whole polynomial: one thread / two")
        one = partial(self.ours.count, boards.dense(26))
        side_by_side("random_26", one, agreeing(partial(one, threads=2), one()[1]))

    def placements(self) -> None:
        print("Placements, whole process: chess-count / FLINT's permanent of random_24")
        for name, board, arguments in boards.placements():
            ours = partial(self.ours.command, boards.shuffled(board), arguments)
            side_by_side(f"{' '.join(arguments)} {name}", ours, self.unit)

    def cells(self) -> None:
        print("Whole process: cells / count")
        square = [(boards.dense(28), 28), (boards.dense(22), 11)]
        tall = [(boards.tall(60, 18), 18), (boards.tall(200, 20), 20)]
        for board, k in [*square, *tall, (boards.shuffled(boards.dominoes(64)), 2048)]:
            run = partial(self.ours.command, board)
            cells, count = (partial(run, [name, f"-k{k}"]) for name in ("cells", "count"))
            side_by_side(f"{len(board)}x{len(board[0])}, k = {k}", cells, count)

    def planar(self) -> None:
        print("Domino tilings: chess-count / FLINT's permanent of random_24")
        for side in (32, 88):
            board = boards.shuffled(boards.dominoes(side))
            side_by_side(f"dominoes_{side}", partial(self.ours.count, board, len(board)), self.unit)

        print("Domino tilings, whole process: pick / count")
        for side in (32, 64, 88):
            run = partial(self.ours.command, boards.shuffled(boards.dominoes(side)))
            side_by_side(f"dominoes_{side}", partial(run, ["pick"]), partial(run, ["count"]))

    def refusals(self) -> None:
        print("Refusals, whole process: chess-count / FLINT's permanent of random_24")
        for name, board in boards.hopeless().items():
            refuse = partial(self.ours.command, boards.shuffled(board), code=3)
            for command in ["poly", "pick", "cells"]:
                side_by_side(f"{command} {name}", partial(refuse, [command]), self.unit)

    def graphillion(self) -> None:
        print("Draws: Graphillion / chess-count")
        peer = InPython("graphillion", ["graphillion"], self.patience)
        named = {
            "random_12": boards.dense(12),
            "band_100": boards.band(100),
            "dominoes_8": boards.dominoes(8),
        }
        for (name, board), draws in product(named.items(), [1, 100, 10_000]):
            ours = partial(self.ours.command, boards.shuffled(board), ["pick", f"--draws={draws}"])
            self.once(f"{draws} of {name}", peer.call([board, draws]), ours)

    def sage(self) -> None:
        print("Whole polynomial: SageMath / chess-count")
        sage = InPython("sage", SAGE, self.patience)
        for name, board in boards.for_sage().items():
            self.once(name, sage.call(board), partial(self.ours.count, board))

    def python(self) -> None:
        print("From Python: the peer / chess-count")
        packages = [str(PROJECT / "python"), "qc-permanent", "thewalrus", "sympy", *SAGE]
        both = InPython("python", packages, self.patience)

        def compare(peer: str, name: str, cells: object) -> bool:
            result = both.call([peer, cells])
            if result is None:
                print(f"  {peer} gives no result for {name}", flush=True)
                return False
            theirs, ours = result[0], result[1][0] / 1e9
            show(f"{peer}, {name}", theirs, ours, theirs / ours)
            return True

        for bits in (1, 4):
            compare("det", f"stack of {bits}-bit 6x6", boards.stack(100_000, 6, bits))
        compare("first draw", "beside a permanent", boards.band(4))
        peers = {"qc-permanent": 20, "thewalrus": 24, "sympy": 13, "sage": 16}
        for peer, largest in peers.items():
            for n in range(4, largest + 1):
                if not compare(peer, f"random_{n}", boards.dense(n)):
                    break

    def once(self, name: str, theirs: Result | None, ours: Call) -> None:
        if theirs is None:
            print(f"  {name:<38}no result in {self.patience:.0f} s and 8 GiB", flush=True)
        else:
            seconds, _ = agreeing(ours, theirs[1])()
            show(name, theirs[0], seconds, theirs[0] / seconds)


def main() -> None:
    sections = [
        "flint",
        "small",
        "weights",
        "easy",
        "units",
        "baseline",
        "threads",
        "placements",
        "cells",
        "planar",
        "refusals",
        "graphillion",
        "sage",
        "python",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--baseline", type=Path, help="another checkout of chess-count")
    parser.add_argument("--patience", type=float, default=60, help="seconds that a peer gets")
    arguments = parser.parse_args()
    comparison = Comparison(arguments.baseline, arguments.patience)
    for section in arguments.only:
        getattr(comparison, section)()


if __name__ == "__main__":
    main()
