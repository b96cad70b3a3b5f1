"""Pickles from earlier releases.

Each file in `pickles` was written by the release in its name. It has one list of boards, dumped
with the protocols 0, 2, 4 and 5 in turn.
"""

import pickle
from pathlib import Path

import numpy as np

from chess_count import Board, WeightedBoard

CELLS = [[1, 1, 0], [0, 1, 1]]


def lists_written_by(release):
    with (Path(__file__).parent / "pickles" / f"{release}.pickle").open("rb") as file:
        return [pickle.load(file) for _ in range(4)]


def test_boards_from_0_1_0():
    expected = [Board(CELLS), Board(np.ones((0, 3))), Board(np.ones((2, 0))), Board(np.eye(70))]
    for boards in lists_written_by("0.1.0"):
        assert boards == expected
        assert [board.shape for board in boards] == [(2, 3), (0, 3), (2, 0), (70, 70)]
        assert boards[0].rook_polynomial() == [1, 4, 3] and boards[0].row_names is None


def test_names_and_weights_from_0_1_1():
    for plain, named, weighted, zero_one, empty in lists_written_by("0.1.1"):
        assert plain == named == Board(CELLS) and plain.row_names is None
        assert named.row_names == ("Ada", "收银")
        assert named.column_names == ("Mon", ("Tue", "am"), 3)
        assert weighted == WeightedBoard([[1, -2, 0], [3, 10**30, 2**53]])
        assert weighted.rook_number(2) == 10**30 + 2**53 - 6 - 2 * 2**53
        assert zero_one == WeightedBoard([[1, 0]]) and empty.shape == (0, 3)
