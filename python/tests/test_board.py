import copy
import doctest
import itertools
import math
import pickle
import random
import signal
import subprocess
import sys
import threading
import typing
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import networkx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy

import chess_count
from chess_count import Board, TooMuchWork, WeightedBoard, permanent

CELLS = np.array([[1, 1, 0], [0, 1, 1]])
NUMERIC = ["?", "i1", "u1", ">i2", "i4", "u8", "f2", ">f4", "f8", "g", "c8", "G", "O"]


def dense(n):
    return np.random.default_rng(n).random((n, n)) < 0.6


def placements(cells, k):
    def is_allowed(rooks):
        taken = [(row, column) for row, column in enumerate(rooks) if column is not None]
        columns = {column for _, column in taken}
        return len(taken) == len(columns) == k and all(cells[r][c] for r, c in taken)

    choices = itertools.product([None, *range(len(cells[0]))], repeat=len(cells))
    return list(filter(is_allowed, choices))


@pytest.mark.filterwarnings("ignore:there is no placement")
@pytest.mark.parametrize("seed", range(30))
def test_small_boards_agree_with_itertools(seed):
    rng = random.Random(seed)
    rows, columns = rng.randint(1, 4), rng.randint(1, 5)
    cells = [[int(rng.random() < 0.65) for _ in range(columns)] for _ in range(rows)]
    board, side = Board(cells), min(rows, columns)
    every = [placements(cells, k) for k in range(side + 1)]
    assert board.rook_polynomial() == [len(some) for some in every]
    assert board.most_rooks() == max(k for k, some in enumerate(every) if some)
    assert board.complement() == Board(1 - np.array(cells))

    full = placements([[1] * columns] * rows, side)
    hits = Counter(sum(c is not None and cells[r][c] for r, c in enumerate(p)) for p in full)
    assert board.hit_numbers() == [hits[j] for j in range(side + 1)]

    for k, some in enumerate(every):
        assert board.rook_number(k) == len(some)
        assert list(board.placements(k)) == some
        assert set(itertools.islice(board.draws(k, seed=seed), 3000)) == set(some)
        tally = [[sum(p[r] == c for p in some) for c in range(columns)] for r in range(rows)]
        assert board.cell_counts(k) == tally
        if some:
            assert np.allclose(board.probabilities(k), np.array(tally) / len(some))
        else:
            with pytest.raises(ValueError, match="no placement"):
                board.probabilities(k)


@pytest.mark.parametrize("shape", [(1, 1), (5, 5), (9, 9), (4, 7), (8, 5)])
def test_permanents_agree_with_sympy(shape):
    matrix = sympy.Matrix(dense(9)[: shape[0], : shape[1]].astype(int))
    assert permanent(matrix) == matrix.per()


def test_counts_have_any_size():
    assert permanent(1 - np.eye(30)) == sympy.subfactorial(30)
    # Python refuses to read so many digits as text.
    assert permanent(np.ones((2000, 2000))) == math.factorial(2000)
    assert Board(np.ones((25, 25))).cell_counts() == [[math.factorial(24)] * 25] * 25
    assert Board(CELLS).rook_number(10**30) == 0


@pytest.mark.parametrize(
    "cells",
    [
        "##.\n.##",
        "1,1,0\r\n0,1,1\r\n",
        ["110", "011"],
        [list("##."), list(".##")],
        ((True, 1.0, 0), (False, 1, sympy.S.One)),
        list(CELLS),
        *(CELLS.astype(kind) for kind in NUMERIC),
        np.asfortranarray(CELLS),
        CELLS[::-1, ::-1],
        CELLS.repeat(2, axis=1)[:, ::2],
        np.where(CELLS, 1.0, -0.0),
        np.where(CELLS, "#", "."),
        np.array(["##.", ".##"]),
        pd.Series(["110", "011"]),
        [[sympy.true, sympy.Float(1), sympy.false], [sympy.Float(0), 1, 1]],
        np.ma.array(CELLS),
        pd.DataFrame(CELLS, index=["a", "b"], columns=list("xyz")),
        pd.DataFrame(CELLS).astype({0: bool, 1: "Int64"}),
        scipy.sparse.csr_matrix(CELLS),
        scipy.sparse.csr_matrix(CELLS).todense(),
        scipy.sparse.dok_array(CELLS),
        sympy.SparseMatrix(CELLS),
    ],
)
def test_every_form_gives_the_same_board(cells):
    assert str(Board(cells)) == "##.\n.##"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([[1, 0], [0, 2]], r"\[1, 1\], found 2"),
        ([[1, None]], r"\[0, 1\], found None"),
        ([[1, 0], [1]], "row 1 has 1 cells, but row 0 has 2"),
        ([[[1]]], r"\[0, 0\], found \[1\]"),
        ([1, 0], r"a row of cells at \[0\]"),
        ([{0, 1}], "a row of cells"),
        (7, "a board of rows"),
        (networkx.hypercube_graph(4), "biadjacency_matrix"),
        ({(1, 0): 1, (0, 1): 1}, "a mapping"),
        (type("Shaped", (), {"shape": (2, 2)})(), "such as nested lists"),
        (["#.", "#x"], "line 2, character 2"),
        ("#.\n#", "line 2"),
        (np.asfortranarray([[1, 0, 0], [np.nan, 0, 1]]), r"\[1, 0\], found nan"),
        (np.array([[0, 256]], ">i2"), r"\[0, 1\], found 256"),
        (np.array([[1 + 1j]]), r"\[0, 0\]"),
        (np.ma.array(CELLS, mask=CELLS == 0), r"\[0, 2\], found None"),
        (np.ones(3), r"the shape \(3,\)"),
        (pd.DataFrame({"a": [1, None]}, dtype="Int64"), r"\[1, 0\]"),
        (scipy.sparse.coo_array(([1, 1], ([0, 0], [1, 1]))), r"\[0, 1\], found 2"),
        (scipy.sparse.coo_array((10**9, 10**9)), "at most 4096"),
        (itertools.repeat([1]), "at most 4096"),
        (sympy.Matrix([[1, sympy.Symbol("x")]]), r"\[0, 1\], found x"),
    ],
)
def test_a_bad_board_is_refused_with_the_place(cells, message):
    with pytest.raises(ValueError, match=message):
        Board(cells)


def test_bad_arguments_and_skipped_text_are_named():
    for keywords in [{"k": -1}, {"threads": -1}, {"memory": math.nan}, {"seed": -1}]:
        with pytest.raises(ValueError, match=next(iter(keywords))):
            Board(CELLS).draws(**keywords)
    for keyword in ["thread", "k"]:
        with pytest.raises(TypeError, match=rf"^permanent\(\) .* '{keyword}'"):
            permanent(CELLS, **{keyword: 2})
    with pytest.raises(ValueError, match="biadjacency_matrix"):
        permanent(networkx.hypercube_graph(4))
    with pytest.warns(UserWarning):
        assert Board("My own board\n\n##.\n.##") == Board(CELLS)


@pytest.mark.parametrize("cells", [CELLS, dense(70), np.ones((0, 3)), np.ones((3, 0)), []])
def test_boards_are_values(cells):
    board = Board(cells)
    again = {pickle.loads(pickle.dumps(board)), copy.deepcopy(board), Board(board)}
    assert again == {board} and Board(np.asarray(board)) == board
    assert board != Board([[1]]) and board != str(board)


def test_the_usual_conventions():
    assert chess_count.__version__ == version("chess-count")
    assert np.array_equal(np.asarray(Board(CELLS)), CELLS)
    assert np.asarray(Board(CELLS), float).dtype == float
    for function in [permanent, Board.read, Board.draws, Board.pairs, WeightedBoard.rook_number]:
        assert "return" in typing.get_type_hints(function)


def test_hopeless_work_is_refused_by_the_call():
    with pytest.raises(TooMuchWork, match="unlimited"):
        permanent(dense(46))
    with pytest.raises(TooMuchWork):
        Board(np.random.default_rng(1).random((600, 600)) < 0.02).draws()


def test_a_seed_fixes_the_draws_on_any_thread():
    board, drawn = Board(dense(20)), []
    draws = board.draws(seed=1)
    thread = threading.Thread(target=lambda: drawn.extend(itertools.islice(draws, 500)))
    thread.start()
    thread.join()
    assert drawn == list(itertools.islice(board.draws(seed=1), 500))
    assert next(board.draws()) != next(board.draws())


def test_other_threads_run_during_a_count():
    started, answered = threading.Event(), threading.Event()

    def progress(fraction):
        assert 0 <= fraction <= 1
        if answered.is_set():
            raise LookupError
        started.set()

    threading.Thread(target=lambda: started.wait() and answered.set(), daemon=True).start()
    with pytest.raises(LookupError):
        permanent(dense(45), unlimited=True, threads=2, progress=progress)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize("method", ["rook_number", "cell_counts", "rook_polynomial"])
def test_ctrl_c_stops_endless_work(method):
    # Only the GIL's release lets the timer's thread send the signal.
    script = f"""
import os, signal, threading, chess_count
signal.signal(signal.SIGINT, signal.default_int_handler)
board = chess_count.Board({str(Board(dense(45)))!r})
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
board.{method}(unlimited=True)
"""
    ended = subprocess.run(
        [sys.executable, "-c", script], timeout=60, capture_output=True, check=False
    )
    assert ended.returncode == -signal.SIGINT and b"KeyboardInterrupt" in ended.stderr


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_the_manual(page):
    manual = Path(__file__).parents[2] / page
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert failed == 0 and tried > 0
