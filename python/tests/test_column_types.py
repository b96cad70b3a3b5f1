"""The wrapped column types of pandas, pyarrow and polars."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from chess_count import Board, permanent


def tables_of(column):
    """Yields tables with the column [1, 1], and then this pyarrow array in each wrapping."""
    for wrapped in (column, column.dictionary_encode(), pc.run_end_encode(column)):
        yield pa.table({"a": [1, 1], "b": wrapped})
    yield pa.table({"a": column.dictionary_encode(), "b": pa.array([1, 1]).dictionary_encode()})
    for wrapped in (column, column.dictionary_encode()):
        yield pd.DataFrame({"a": [1, 1], "b": pd.arrays.ArrowExtensionArray(wrapped)})
    series = column.to_pandas()
    for kind in (series.dtype, "category"):
        yield pd.DataFrame({"a": [1, 1], "b": series.astype(kind)})
    if series.dtype.kind in "if":
        yield pd.DataFrame({"a": [1, 1], "b": series.astype(pd.SparseDtype(series.dtype))})
    yield pl.DataFrame({"a": [1, 1], "b": pl.from_arrow(column)})


@pytest.mark.parametrize(
    "column",
    [
        pa.array([2**60 + 1, -3]),
        pa.array([True, False]),
        pa.array([2**24 - 1, 5], pa.float32()),
        pa.array([2.0**53 - 1, 0.0]),
        pa.array([Decimal(10**25 + 1), Decimal(2)]),
    ],
)
def test_every_wrapping_gives_the_same_weights(column):
    for table in tables_of(column):
        assert permanent(table) == sum(map(int, column.to_pylist()))


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (pa.array([1, None]), "expected (an integer|0 or 1) at"),
        (pa.array([True, None]), "expected (an integer|0 or 1) at"),
        (pa.array([1.0, 2.0**24], pa.float32()), "pass integers|use WeightedBoard"),
        (pa.array([1.0, 2.0**53]), "pass integers|use WeightedBoard"),
        (pa.array([Decimal(1), Decimal("1.00000000000000000001")]), "at \\[1, "),
        (pa.array([0, 1], pa.timestamp("ns")), "of the type"),
        (pa.array([0, 1], pa.duration("ns")), "of the type"),
        (pa.array([datetime.date(1970, 1, 1)] * 2), "of the type"),
    ],
)
def test_no_wrapping_hides_a_bad_value(column, cause):
    for table in tables_of(column):
        for read in (permanent, Board):
            with pytest.raises(ValueError, match=cause):
                read(table)


def test_nullable_and_wide_types():
    frame = pd.DataFrame({"a": [1, 1], "b": [2**24, 3]})
    assert permanent(frame.convert_dtypes()) == 2**24 + 3
    with pytest.raises(ValueError, match="pass integers"):
        permanent(frame.astype("Float32"))
    wide = pl.DataFrame({"a": pl.Series([2**70 + 1], dtype=pl.Int128), "b": [1.0]})
    assert permanent(wide) == 2**70 + 2
    assert (
        permanent(pl.DataFrame({"a": pl.Series([2**64 - 1], dtype=pl.UInt64), "b": [-1]}))
        == 2**64 - 2
    )


def test_marks_may_be_categories():
    marks = {"a": ["#", "."], "b": ["#", "#"]}
    for table in (
        pd.DataFrame(marks).astype("category"),
        pd.DataFrame(marks).astype("string"),
        pl.DataFrame(marks).cast(pl.Categorical),
        pl.DataFrame(marks).cast(pl.Enum(["#", "."])),
        pa.table(marks),
    ):
        assert str(Board(table)) == "##\n.#"


@pytest.mark.parametrize(
    "cells",
    [
        pd.DataFrame({"a": pd.interval_range(0, 2)}),
        pd.DataFrame({"a": pd.period_range("2030-01", periods=2, freq="M")}),
        pa.table({"a": [{"b": 1}]}),
        pl.DataFrame({"a": [datetime.time(0)]}),
        np.zeros((2, 2), "i4,i4"),
    ],
)
def test_an_unlisted_type_is_refused(cells):
    with pytest.raises(ValueError, match="of the type"):
        permanent(cells)
