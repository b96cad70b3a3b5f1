"""Counts and draws through ctypes: python3 count.py target/release/libchess_count.so"""

import ctypes
import sys
from collections.abc import Sequence

library = ctypes.CDLL(sys.argv[1])
library.chess_count_array.restype = ctypes.c_int64
library.chess_strerror.restype = ctypes.c_char_p
Visit = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_int), ctypes.c_int, ctypes.c_void_p)


def checked(result: int) -> int:
    if result < 0:
        raise ValueError(library.chess_strerror(ctypes.c_int64(result)).decode())
    return result


def board(rows: list[str]) -> tuple[bytes, int, int, int]:
    """The cells, the rows, the columns, and a stride of 0 for a string."""
    return "\n".join(rows).encode(), len(rows), len(rows[0]), 0


def count(rows: list[str], k: int) -> int:
    return checked(library.chess_count_array(*board(rows), k))


def pick(rows: list[str], k: int, seed: int) -> list[int]:
    """Each row's column from 0, or -1 if it has no rook."""
    drawn: list[int] = []

    def keep_first(columns: Sequence[int], length: int, _data: object) -> int:
        drawn.extend(columns[:length])
        return 1

    visit = Visit(keep_first)
    checked(library.chess_pick(*board(rows), k, ctypes.c_uint64(seed), None, visit, None))
    return drawn


print(count([".##", "#.#", "##."], 3))
print(pick([".##", "#.#", "##."], 3, seed=1321))
