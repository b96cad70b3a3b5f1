import io
import itertools
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import flint
import mpmath
import numpy as np
import pandas as pd
import pyarrow
import pytest
import scipy.sparse
import sympy

from chess_count import Board, WeightedBoard, permanent

ROWS = [[1, -2, 0], [3, 4, 5]]


class Vector:
    """It can only be indexed, like the rows of a SageMath matrix."""

    def __init__(self, items):
        self.items = items

    def __getitem__(self, index):
        return self.items[index]


def by_permutations(rows):
    choices = itertools.permutations(range(len(rows[0])), len(rows))
    return sum(math.prod(row[c] for row, c in zip(rows, choice)) for choice in choices)


@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (3, 5), (2, 10), (7, 7)])
@pytest.mark.parametrize(("low", "high"), [(0, 2), (-8, 8), (-(2**63), 2**63)])
def test_matrices_and_stacks_agree_with_itertools(shape, low, high):
    stack = np.random.default_rng(1).integers(low, high, (4, *shape))
    expected = [by_permutations(rows) for rows in stack.tolist()]
    assert permanent(stack) == permanent(stack.transpose(0, 2, 1), threads=2) == expected
    assert [permanent(matrix) for matrix in stack] == expected
    assert [permanent(rows) for rows in stack.tolist()] == expected
    assert {type(value) for value in permanent(stack)} == {int}


@pytest.mark.parametrize("n", range(1, 13))
def test_equal_weights_of_every_size(n):
    for weight in (sign * (2**bits - 1) for bits in range(1, 64) for sign in (1, -1)):
        assert permanent(np.full((n, n), weight)) == math.factorial(n) * weight**n


def test_a_list_of_matrices_is_a_stack():
    matrices = [np.array(ROWS), pd.DataFrame([[2, 3], [4, 5]]), np.ones((14, 14)), Board("##")]
    assert permanent(matrices) == permanent(tuple(matrices)) == [-7, 22, math.factorial(14), 2]
    assert permanent(list(np.array(ROWS))) == -7


@pytest.mark.parametrize("shape", [(40_000, 2, 2), (300, 12, 12), (3, 13, 13)])
def test_a_stack_reports_its_progress_and_can_be_stopped(shape):
    stack, fractions = np.full(shape, 2), []
    expected = math.factorial(shape[1]) * 2 ** shape[1]
    assert permanent(stack, progress=fractions.append) == [expected] * shape[0]
    assert fractions == sorted(fractions) and fractions[0] < 0.5 and fractions[-1] == 1
    with pytest.raises(ZeroDivisionError):
        permanent(stack, progress=lambda _: 1 / 0)


@pytest.mark.parametrize("rows", [ROWS, [[1, 0]], [[2**63, -1]], [[-(10**40)], [7]]])
def test_a_weighted_board_converts_back_to_an_array(rows):
    array = np.asarray(WeightedBoard(rows))
    assert array.tolist() == rows and WeightedBoard(array) == WeightedBoard(rows)
    assert array.dtype == ("int64" if abs(rows[0][0]) < 2**63 else object)


def test_empty_stacks_and_bad_ones():
    assert permanent(np.ones((0, 3, 3))) == [] and permanent(np.ones((2, 0, 0))) == [1, 1]
    assert permanent(np.ones((2, 14, 14))) == [math.factorial(14)] * 2
    with pytest.raises(ValueError, match=r"matrix 1: expected an integer at \[0, 0\], found 0.5"):
        permanent(np.array([[[1.0]], [[0.5]]]))


@pytest.mark.parametrize(
    "cells",
    [
        ROWS,
        "1 -2 0\n3 4 5",
        [[Fraction(1), Decimal("-2.0"), False], [3.0, 4 + 0j, np.int8(5)]],
        *(np.array(ROWS, kind) for kind in ["i1", ">i4", "f2", "f4", "f8", "g", "c16", "O"]),
        [Vector(row) for row in ROWS],
        np.ma.array(ROWS),
        pd.DataFrame(ROWS).astype({0: float}),
        scipy.sparse.csr_array(np.array(ROWS)),
        sympy.Matrix(ROWS),
        sympy.Matrix(ROWS) * 1.0,
        mpmath.matrix(ROWS),
        flint.fmpz_mat(ROWS),
        flint.fmpq_mat(ROWS),
        pyarrow.table(dict(zip("abc", zip(*ROWS)))),
        pyarrow.array(ROWS),
        list(pyarrow.array(ROWS)),
    ],
)
def test_every_form_gives_the_same_weights(cells):
    board = WeightedBoard(cells)
    assert board == WeightedBoard(ROWS) != WeightedBoard([[1, -2, 0], [3, 4, 6]])
    assert board.rook_polynomial() == [1, 11, -7] and board.rook_number(1) == 11
    assert permanent(cells) == permanent(board) == -7


def test_large_weights_are_exact():
    huge = -(10**5000)
    assert permanent([[huge, 1], [1, huge]]) == huge**2 + 1
    assert permanent(np.array([[2**64 - 1]], "u8")) == 2**64 - 1
    assert permanent(pd.DataFrame({"a": [2**60 + 1], "b": [1.0]})) == 2**60 + 2
    assert permanent(pyarrow.table({"a": [2**60 + 1], "b": [1.0]})) == 2**60 + 2


@pytest.mark.parametrize(
    "value",
    [0.5, math.nan, math.inf, 1j, None, "2", Fraction(1, 3), sympy.Float("2.5"), sympy.Symbol("x")],
)
def test_a_weight_is_never_rounded(value):
    for cells in ([[2, value]], np.array([[2, value]], object)):
        with pytest.raises(ValueError, match=r"an integer at \[0, 1\]"):
            permanent(cells)


def forms_of(array):
    frame = pd.DataFrame(array)
    yield from (array, array[None], np.ma.array(array), frame, list(array), [list(array[0])])
    yield array.astype(array.dtype.newbyteorder())
    yield frame.astype({0: "i8"})
    yield pyarrow.table({"a": [1], "b": array[:, 1]})
    yield pyarrow.FixedSizeListArray.from_arrays(array[0], 2)
    if array.itemsize > 2:
        yield scipy.sparse.csr_array(array)


@pytest.mark.parametrize(("kind", "bits"), [("f2", 11), ("f4", 24), ("f8", 53)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_float_that_may_be_rounded_is_refused(kind, bits, sign):
    largest = sign * (2**bits - 1)
    for cells in forms_of(np.array([[1, largest]], kind)):
        assert permanent(cells) in (1 + largest, [1 + largest])
    for cells in forms_of(np.array([[1, sign * 2**bits]], kind)):
        with pytest.raises(ValueError, match="pass integers"):
            permanent(cells)


@pytest.mark.parametrize(
    "value", [3.0**40, complex(3**40), mpmath.mpf(3) ** 40, sympy.Float(3) ** 40]
)
def test_large_floats_of_any_library_are_refused(value):
    with pytest.raises(ValueError, match="pass integers"):
        permanent([[value]])


def test_large_integers_beside_narrow_floats_are_exact():
    frame = pd.DataFrame({"a": [2**30 + 1], "b": np.ones(1, "f4")})
    assert permanent(frame) == permanent(pyarrow.table(frame)) == 2**30 + 2


@pytest.mark.parametrize("rows", [[b"##", b".#"], [[1, 1], bytearray(b".#")], np.array([b"##"])])
def test_bytes_are_not_weights(rows):
    with pytest.raises(ValueError, match="bytes"):
        permanent(rows)


def test_the_index_of_a_frame_is_not_a_column_of_its_table():
    table = pyarrow.table(pd.DataFrame(ROWS, index=[31, 7], columns=list("abc")))
    assert WeightedBoard(table) == WeightedBoard(ROWS)
    board = Board(pyarrow.table(pd.DataFrame({"a": [1, 0], "b": [1, 1]}, index=[1, 0])))
    assert (board.row_names, board.column_names, str(board)) == ((1, 0), ("a", "b"), "##\n.#")


@pytest.mark.parametrize(
    "cells",
    [
        *(np.array([[1, 0]], kind) for kind in ["M8[ns]", "m8[ns]", ">m8[ns]", "m8"]),
        list(np.array([[1, 0]], "m8[ns]")),
        np.ones((2, 2, 2), "m8[ns]"),
        pd.DataFrame(np.array([[1, 0]], "m8[ns]")),
        flint.nmod_mat([[1, 0]], 7),
        flint.nmod_mat([[3, 5]], 7),
        flint.fmpz_mod_mat([[3, 5]], flint.fmpz_mod_ctx(7)),
    ],
)
def test_dates_and_residues_are_refused_by_type(cells):
    with pytest.raises(ValueError, match="of the type"):
        permanent(cells)


@pytest.mark.parametrize(
    "text", ["1 3 2\n1 1 1\n3 1 0", "1 2 3\n1 0 1\n0 1 1", "0 1 2\n1 1 0\n0 1 1", "10 11\n1 0"]
)
def test_text_of_numbers_is_weights(text):
    rows = [[int(word) for word in line.split()] for line in text.splitlines()]
    assert permanent(text) == by_permutations(rows)


@pytest.mark.parametrize("text", ["##.\n#.#", "110\n101", "110\n011", "2 3\n110\n101"])
def test_text_may_be_rows_of_cells(text):
    assert permanent(text) == 3


def test_doubtful_text_gets_advice_that_python_can_follow():
    text = "0,1,2\n1,0,1\n1,1,0\n0,1,1"
    with pytest.raises(ValueError, match=r"the block A2:C4 reads 3×3.* pass those cells"):
        permanent(text)
    with pytest.raises(ValueError, match=r'Board.read\(range="A2:C4"\) reads 3×3'):
        Board.read(io.StringIO(text), pattern=True)
    with pytest.raises(ValueError, match="a size or a row"):
        permanent("2 2\n1 0\n0 1")


def test_a_board_still_takes_only_0_and_1():
    with pytest.raises(ValueError, match="use WeightedBoard"):
        Board(np.array(ROWS))


@pytest.mark.parametrize("cells", [ROWS, [[1, 0]], [[-(10**40)]], np.ones((0, 3))])
def test_weighted_boards_are_values(cells):
    assert {pickle.loads(pickle.dumps(WeightedBoard(cells)))} == {WeightedBoard(cells)}
