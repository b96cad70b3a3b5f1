import io
import pickle

import numpy as np
import pandas as pd
import pytest

from chess_count import Board

FRAME = pd.DataFrame([[1, 1, 0], [0, 1, 1]], index=["Ada", "Bo"], columns=["Mon", "Tue", 3])
SHEET = "Who,Mon,Tue\nZoë,x,\nBo,x,x\nTotal,2,1\n"


def test_a_frame_keeps_its_labels():
    board = Board(FRAME)
    for same in [board, Board(board), pickle.loads(pickle.dumps(board)), board.complement()]:
        assert (same.row_names, same.column_names) == (("Ada", "Bo"), ("Mon", "Tue", 3))
    plain = Board(FRAME.to_numpy())
    assert {plain} == {board} and plain.row_names is None and plain.column_names is None
    assert board.pairs((1, 2)) == [("Ada", "Tue"), ("Bo", 3)]
    assert plain.pairs((None, 2)) == [(1, 2)]


@pytest.mark.parametrize("placement", [(0,), (0, 3), (-1, 0)])
def test_pairs_refuses_what_is_no_placement(placement):
    with pytest.raises(ValueError, match="for each of the 2 rows"):
        Board(FRAME).pairs(placement)


@pytest.mark.filterwarnings("error")
def test_a_file_is_read_by_path_or_when_open(tmp_path):
    path = tmp_path / "rota.csv"
    path.write_text(SHEET, encoding="utf-8")
    for source in [path, str(path), io.StringIO(SHEET), io.BytesIO(SHEET.encode())]:
        board = Board.read(source, usable="x", range="B2:C3")
        assert (str(board), board.row_names) == ("#.\n##", ("Zoë", "Bo"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        (b"0,1\n0,0", {"complement": True}),
        (b"2.5,0\n-1,7", {"pattern": True}),
        (b"a,x\nb,x\nb,y", {"pairs": True}),
        (b"ok:no\nX:ok", {"usable": ["ok", "x"], "delimiter": ":"}),
        (b"0,1,2\n7,1,0\n7,1,1", {"header_rows": 1, "name_columns": 1}),
        (b",a,b\nZo\xeb,1,0\nBo,1,1", {"encoding": "windows-1252"}),
    ],
)
def test_each_keyword_of_the_reader(text, keywords):
    assert str(Board.read(io.BytesIO(text), **keywords)) == "#.\n##"


def test_errors_name_keywords():
    with pytest.raises(ValueError, match=r"totals, .*Board.read\(range=") as raised:
        Board.read(io.StringIO(SHEET), usable="x")
    assert "--" not in str(raised.value)
    with pytest.raises(ValueError, match="encoding"):
        Board.read(io.StringIO(SHEET), encoding="gbk")
    with pytest.raises(TypeError, match="a path or an open file"):
        Board.read(3)
    with pytest.raises(UnicodeDecodeError):
        Board.read(io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8"))


def test_a_board_with_no_placement_says_why():
    board = Board(FRAME * np.array([0, 1, 0]))
    why = r"2 rows \(Ada, Bo\) lie in 1 column \(Tue\)"
    with pytest.warns(UserWarning, match=why):
        assert list(board.draws()) == []
    with pytest.raises(ValueError, match=why):
        board.probabilities()
