"""The seeded boards of the comparison."""

import math
import random
from collections.abc import Callable

Board = list[list[int]]


def square(n: int, usable: Callable[[int, int], bool]) -> Board:
    return [[int(usable(row, column)) for column in range(n)] for row in range(n)]


def shuffled(board: Board) -> Board:
    rng, m, n = random.Random(1), len(board), len(board[0])
    rows, columns = rng.sample(range(m), m), rng.sample(range(n), n)
    return [[board[row][column] for column in columns] for row in rows]


def dense(n: int, density: float = 0.5) -> Board:
    rng = random.Random(n)
    return square(n, lambda _row, _column: rng.random() < density)


def stack(matrices: int, n: int, bits: int) -> list[Board]:
    rng = random.Random(n)
    return [[[rng.getrandbits(bits) for _ in range(n)] for _ in range(n)] for _ in range(matrices)]


def tall(rows: int, columns: int) -> Board:
    return [row[:columns] for row in dense(rows)]


def signed(n: int, bits: int, reach: int | None = None) -> Board:
    """Signed integers of this many bits, everywhere or within `reach` of the diagonal."""
    rng, half = random.Random(n), 1 << (bits - 1)
    pattern = band(n, n if reach is None else reach)
    return [[cell * rng.randrange(-half, half) for cell in row] for row in pattern]


def band(n: int, reach: int = 3) -> Board:
    return square(n, lambda row, column: abs(row - column) <= reach)


def menage(n: int) -> Board:
    return square(n, lambda row, column: (column - row) % n > 1)


def ferrers(n: int) -> Board:
    rng = random.Random(n)
    lengths = [rng.randint(1, n) for _ in range(n)]
    return square(n, lambda row, column: column < lengths[row])


def three_a_row(n: int) -> Board:
    rng = random.Random(n)
    cells = [rng.sample(range(n), 3) for _ in range(n)]
    return square(n, lambda row, column: column in cells[row])


def dominoes(side: int) -> Board:
    squares = [complex(x, y) for x in range(side) for y in range(side)]
    black = [z for z in squares if (z.real + z.imag) % 2 == 0]
    white = [z for z in squares if (z.real + z.imag) % 2 == 1]
    return square(len(black), lambda row, column: abs(black[row] - white[column]) == 1)


def coprime(n: int) -> Board:
    return square(n, lambda row, column: math.gcd(row + 1, column + 1) == 1)


def divisors(n: int) -> Board:
    return square(n, lambda row, column: max(row + 1, column + 1) % min(row + 1, column + 1) == 0)


def arrow(n: int) -> Board:
    return square(n, lambda row, column: row == 0 or column in (0, row))


def hessenberg(n: int) -> Board:
    rng = random.Random(n)
    return square(n, lambda i, j: j - i in (0, 1) or (j < i and rng.random() < 0.5))


def kinds_of_row(n: int, kinds: int) -> Board:
    rng = random.Random(n)
    rows = [[int(rng.random() < 0.5) for _ in range(n)] for _ in range(kinds)]
    return [rows[row % kinds] for row in range(n)]


def two_hubs(n: int) -> Board:
    """A tree: row 0 and column 0 meet, and each has a path of two cells to every other line."""
    return square(n, lambda i, j: i == j or (i == 0 and j % 2 == 1) or (j == 0 and i % 2 == 0))


def teams(n: int, size: int) -> Board:
    """Nobody draws their own team, or the person whom they drew last year."""
    return square(n, lambda i, j: i // size != j // size and j != (7 * i + size) % n)


def staircase(rows: int, least: int) -> Board:
    return [[int(column < row + least) for column in range(rows + least)] for row in range(rows)]


def beside_small_blocks(board: Board, blocks: int) -> Board:
    n = len(board)
    return square(
        n + 2 * blocks, lambda i, j: bool(board[i][j]) if max(i, j) < n else i // 2 == j // 2
    )


def ring_of_blocks(n: int, blocks: int) -> Board:
    side = -(-n // blocks)
    return square(n, lambda i, j: (j // side - i // side) % blocks < 2)


def hard_parts(parts: int, n: int) -> Board:
    """Each is a cycle with one more random cell in every row."""
    rng = random.Random(n)
    third = [rng.randrange(n) for _ in range(parts * n)]
    return square(
        parts * n, lambda i, j: i // n == j // n and ((j - i) % n < 2 or j % n == third[i])
    )


def hopeless() -> dict[str, Board]:
    return {
        "ring_of_4_4096": ring_of_blocks(4096, 4),
        "ring_of_8_4096": ring_of_blocks(4096, 8),
        "25_parts_of_160": hard_parts(25, 160),
        "random_4096": dense(4096, 0.01),
    }


def placements() -> list[tuple[str, Board, list[str]]]:
    """Each with the program's arguments."""
    thousand, triangle = ["pick", "--draws=1000"], square(1200, lambda i, j: j <= i)
    return [
        ("full_10", square(10, lambda _i, _j: True), ["list", "--limit=1000000"]),
        ("staircase_300", staircase(300, 60), thousand),
        ("band_100", band(100), thousand),
        ("dominoes_16", dominoes(16), ["pick", "--draws=100"]),
        ("rota_50", dense(50, 0.6), thousand),
        ("teams_100", teams(100, 20), thousand),
        ("blocks_beside_30", beside_small_blocks(dense(30), 100), ["pick"]),
        ("triangle_1200", triangle, ["pick"]),
        ("triangle_1200", triangle, ["cells"]),
        ("band_200", band(200), ["cells"]),
        ("dominoes_16", dominoes(16), ["cells"]),
        ("random_28", dense(28), ["cells"]),
        ("staircase_200", staircase(200, 60), ["cells"]),
        ("random_800", dense(800), ["cells", "-k1"]),
        ("random_800", dense(800), ["cells", "-k2"]),
    ]


def structured() -> list[tuple[str, Board, int | None]]:
    """Each with its k, or None for the whole polynomial."""
    return [
        ("band_200", band(200), None),
        ("menage_200", menage(200), None),
        ("ferrers_250", ferrers(250), None),
        ("three_a_row_50", three_a_row(50), None),
        ("dominoes_12", dominoes(12), None),
        ("two_hubs_55", two_hubs(55), None),
        ("blocks_40", kinds_of_row(40, 4), None),
        ("arrow_100", arrow(100), None),
        ("hessenberg_100", hessenberg(100), 100),
        ("coprime_39", coprime(39), 39),
        ("divisors_50", divisors(50), 50),
        ("random_1024", dense(1024), 4),
    ]


def easy_matrices() -> list[tuple[str, Board, list[str]]]:
    """Matrices of integers that have a formula, each with the program's arguments."""

    def matrix(n: int, weight: Callable[[int, int], int]) -> Board:
        return [[weight(row, column) for column in range(n)] for row in range(n)]

    rng = random.Random(1)
    u, v = ([rng.choice([-1, 1]) * rng.randint(1, 999) for _ in range(60)] for _ in range(2))
    rank_one = matrix(50, lambda i, j: u[i] * v[j])
    diagonal = matrix(60, lambda i, j: u[i] if i == j else -7)
    s, t = ([rng.choice([-1, 1]) * rng.randint(1, 9) for _ in range(60)] for _ in range(2))
    scaled = matrix(60, lambda i, j: s[i] * t[j] * diagonal[i][j])
    return [
        ("2(J - I), 70", matrix(70, lambda i, j: 2 * (i != j)), ["count"]),
        ("J + I, 90", matrix(90, lambda i, j: 1 + (i == j)), ["count", "-k45"]),
        ("diagonal + constant, 60", diagonal, ["count"]),
        ("diagonal + constant, 60", diagonal, ["poly"]),
        ("scaled diagonal + constant, 60", scaled, ["count"]),
        ("rank one, 50", rank_one, ["count"]),
        ("rank one, 50", rank_one, ["poly"]),
        ("4 bits, 1000", signed(1000, 4), ["count", "-k2"]),
        ("4 bits, 1000", signed(1000, 4), ["count", "-k3"]),
    ]


def for_sage() -> dict[str, Board]:
    return {
        **{f"random_{n}": dense(n) for n in (8, 12, 16)},
        **{f"menage_{n}": menage(n) for n in (20, 64)},
        "banded_64": band(64),
    }
