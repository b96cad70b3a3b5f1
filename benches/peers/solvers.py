"""Installs the three solvers, and times their calls. Making the input is not timed."""

import ctypes
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from boards import Board

PROJECT = Path(__file__).resolve().parents[2]
PEERS = PROJECT / "target" / "peers"
SAGE_PACKAGES = ["passagemath-modules", "passagemath-graphs", "passagemath-flint"]

# Seconds, and the counts.
Result = tuple[float, list[int]]


def median_time(call: Callable[[], object]) -> float:
    """Repeats a call for about half a second."""
    times: list[float] = []
    end = time.perf_counter() + 0.5
    while not times or time.perf_counter() < end:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


class Ours:
    def __init__(self) -> None:
        target = PROJECT / "target"
        build = ["cargo", "build", "--release", "--target-dir", str(target)]
        subprocess.run(build, cwd=PROJECT, check=True)
        self.library = ctypes.CDLL(str(target / "release" / "libchess_count.so"))
        self.library.chess_options_new.restype = ctypes.c_void_p
        self.options = ctypes.c_void_p(self.library.chess_options_new())

    def count(self, board: Board, k: int | None = None, threads: int = 1) -> Result:
        """One rook number, or the whole polynomial."""
        cells = "".join(".#"[cell] for row in board for cell in row).encode()
        shape, text = (len(board), len(board[0]), 0), ctypes.c_char_p()
        rest = (self.options, ctypes.byref(text))
        self.library.chess_options_set_threads(self.options, threads)

        def call() -> None:
            self.library.chess_string_free(text)
            if k is None:
                code = self.library.chess_rook_polynomial(cells, *shape, *rest)
            else:
                code = self.library.chess_rook_number(cells, *shape, k, *rest)
            if code != 0:
                raise RuntimeError(f"chess-count gave the code {code}")

        seconds = median_time(call)
        counts = [int(word) for word in (text.value or b"").split()]
        self.library.chess_string_free(text)
        return seconds, counts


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

    def permanent(self, board: Board) -> Result:
        # An fmpz is one word, which holds a small value directly. An fmpz_mat_t is four.
        flint, long = self.library, ctypes.c_long
        matrix, value = (long * 4)(), (long * 1)()
        flint.fmpz_mat_init(matrix, long(len(board)), long(len(board)))
        for row, cells in enumerate(board):
            for column, cell in enumerate(cells):
                flint.fmpz_mat_entry(matrix, long(row), long(column))[0] = cell
        seconds = median_time(lambda: flint.fmpz_mat_permanent(value, matrix))
        digits = ctypes.create_string_buffer(flint.fmpz_sizeinbase(value, 10) + 2)
        flint.fmpz_get_str(digits, 10, value)
        flint.fmpz_clear(value)
        flint.fmpz_mat_clear(matrix)
        return seconds, [int(digits.value)]


class Sage:
    def __init__(self) -> None:
        self.python = str(PEERS / "sage" / "bin" / "python")
        subprocess.run([sys.executable, "-m", "venv", str(PEERS / "sage")], check=True)
        subprocess.run([self.python, "-m", "pip", "install", "-q", *SAGE_PACKAGES], check=True)

    def polynomial(self, board: Board, patience: float) -> Result | None:
        """None if it does not finish within `patience` seconds."""
        command = [self.python, str(Path(__file__).with_name("sage_call.py"))]
        try:
            reply = subprocess.check_output(
                command, input=json.dumps(board).encode(), timeout=patience
            )
        except subprocess.TimeoutExpired:
            return None
        seconds, counts = json.loads(reply)
        return seconds, counts
