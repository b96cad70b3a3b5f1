"""Installs the solvers, and times their calls. Making the input is not timed."""

import ctypes
import json
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from boards import Board

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PEERS = PROJECT / "target" / "peers"
TOO_MUCH_WORK = -9

# Seconds, and the counts.
Result = tuple[float, list[int]]


class Refused(Exception):
    pass


def median_time(call: Callable[[], object], seconds: float = 0.2) -> float:
    """Repeats a call for about so long."""
    times: list[float] = []
    end = time.perf_counter() + seconds
    while not times or time.perf_counter() < end:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@cache
def repeaters() -> ctypes.CDLL:
    PEERS.mkdir(parents=True, exist_ok=True)
    path = PEERS / "repeat.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", HERE / "repeat.c", "-o", path], check=True)
    return ctypes.CDLL(str(path))


def repeated(name: str, n: int, *arguments: object) -> float:
    """The time for one n×n permanent, from a loop in C."""
    times = max(1, (1 << 14) >> n)
    return median_time(partial(repeaters()[name], ctypes.c_long(times), *arguments), 0.01) / times


def packed(board: Board, line_end: str = "") -> bytes:
    return line_end.join("".join(".#"[cell] for cell in row) for row in board).encode()


class Ours:
    def __init__(self, checkout: Path) -> None:
        target = checkout.resolve() / "target"
        build = ["cargo", "build", "-q", "--release", "--target-dir", str(target)]
        subprocess.run(build, cwd=checkout, check=True)
        self.program = target / "release" / "chess-count"
        self.library = ctypes.CDLL(str(target / "release" / "libchess_count.so"))
        self.library.chess_options_new.restype = ctypes.c_void_p
        self.options = ctypes.c_void_p(self.library.chess_options_new())

    def count(
        self, board: Board, k: int | None = None, threads: int = 1, seconds: float = 0.2
    ) -> Result:
        """One rook number, or the whole polynomial."""
        cells, shape, text = packed(board), (len(board), len(board[0]), 0), ctypes.c_char_p()
        rest = (self.options, ctypes.byref(text))
        self.library.chess_options_set_threads(self.options, threads)

        def call() -> None:
            self.library.chess_string_free(text)
            if k is None:
                code = self.library.chess_rook_polynomial(cells, *shape, *rest)
            else:
                code = self.library.chess_rook_number(cells, *shape, k, *rest)
            if code != 0:
                raise Refused if code == TOO_MUCH_WORK else RuntimeError(f"the code is {code}")

        taken = median_time(call, seconds)
        counts = [int(word) for word in (text.value or b"").split()]
        self.library.chess_string_free(text)
        return taken, counts

    def permanent(self, board: Board) -> Result:
        """Through chess_count_array."""
        count, n = ctypes.c_int64(), len(board)
        arguments = (self.library.chess_count_array, packed(board), n, ctypes.byref(count))
        return repeated("repeat_ours", n, *arguments), [count.value]

    def weighted(self, board: Board, whole_polynomial: bool = False) -> Result:
        """The permanent of a square of integers, or its rook polynomial."""
        library, n, text = self.library, len(board), ctypes.c_char_p()
        weights = (ctypes.c_int64 * n**2)(*(weight for row in board for weight in row))

        def polynomial() -> None:
            library.chess_string_free(text)
            library.chess_weighted_rook_polynomial(weights, n, n, n, None, ctypes.byref(text))

        functions = (library.chess_weighted_rook_number, library.chess_string_free)
        if whole_polynomial:
            seconds = median_time(polynomial)
        else:
            seconds = repeated("repeat_weighted", n, *functions, weights, n, ctypes.byref(text))
        if text.value is None:
            raise Refused
        counts = [int(word) for word in text.value.split()]
        library.chess_string_free(text)
        return seconds, counts

    def command(self, board: Board, arguments: list[str], code: int = 0) -> Result:
        """Runs the program into a file. The result is the number of lines."""
        command = [str(self.program), *arguments]
        if "--weights" in arguments:
            text = "\n".join(",".join(map(str, row)) for row in board).encode()
        else:
            text = packed(board, "\n")
        PEERS.mkdir(parents=True, exist_ok=True)

        def call() -> None:
            with (PEERS / "output").open("wb") as output:
                run = subprocess.run(
                    command, input=text, stdout=output, stderr=subprocess.PIPE, check=False
                )
            if run.returncode != code:
                raise RuntimeError(f"exit code {run.returncode}: {run.stderr.decode()}")

        return median_time(call), [(PEERS / "output").read_bytes().count(b"\n")]


class Flint:
    def __init__(self) -> None:
        path = PEERS / "flint" / "lib" / "libflint.so"
        if not path.exists():
            tool = shutil.which("micromamba") or shutil.which("conda")
            if tool is None:
                sys.exit("installing FLINT needs micromamba or conda")
            create = [tool, "create", "-qy", "-p", str(PEERS / "flint"), "-c", "conda-forge"]
            subprocess.run([*create, "libflint=3.5.0"], check=True)
        self.library = ctypes.CDLL(str(path))
        self.library.fmpz_mat_entry.restype = ctypes.POINTER(ctypes.c_long)

    def permanent(self, board: Board, with_text: bool = False) -> Result:
        """`with_text` also times the conversion to decimal."""
        # An fmpz is one word, and an fmpz_mat_t is four.
        flint, long = self.library, ctypes.c_long
        matrix, value = (long * 4)(), (long * 1)()
        flint.fmpz_mat_init(matrix, long(len(board)), long(len(board)))
        for row, cells in enumerate(board):
            for column, cell in enumerate(cells):
                flint.fmpz_set_si(flint.fmpz_mat_entry(matrix, long(row), long(column)), long(cell))
        printing = [flint.fmpz_get_str, flint.flint_free] if with_text else []
        repeater = "repeat_flint_with_text" if with_text else "repeat_flint"
        seconds = repeated(repeater, len(board), flint.fmpz_mat_permanent, *printing, value, matrix)
        digits = ctypes.create_string_buffer(flint.fmpz_sizeinbase(value, 10) + 2)
        flint.fmpz_get_str(digits, 10, value)
        flint.fmpz_clear(value)
        flint.fmpz_mat_clear(matrix)
        return seconds, [int(digits.value)]


class InPython:
    """A peer that NAME_call.py times, in an environment and a process of its own."""

    def __init__(self, name: str, packages: list[str], patience: float) -> None:
        python = str(PEERS / name / "bin" / "python")
        subprocess.run([sys.executable, "-m", "venv", str(PEERS / name)], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        self.command, self.patience = [python, str(HERE / f"{name}_call.py")], patience

    def call(self, request: object) -> Result | None:
        """None if it runs out of time or memory."""
        limit = partial(resource.setrlimit, resource.RLIMIT_AS, (8 << 30, 8 << 30))
        try:
            reply = subprocess.run(
                self.command,
                input=json.dumps(request),
                capture_output=True,
                text=True,
                timeout=self.patience,
                preexec_fn=limit,
                check=True,
            )
        except subprocess.TimeoutExpired:
            return None
        except subprocess.CalledProcessError as failure:
            if "bad_alloc" in failure.stderr or "MemoryError" in failure.stderr:
                return None
            raise RuntimeError(failure.stderr) from failure
        seconds, counts = json.loads(reply.stdout)
        return seconds, counts
