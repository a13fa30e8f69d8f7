"""Takes texts, pairs and labels out of lists, NumPy, pandas, polars and Arrow."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from . import _native
from ._native import Error
from ._options import Reading, to_json


@dataclass(frozen=True)
class Given:
    """Pairs on the native side, with their pandas index if they had one."""

    pairs: _native.Pairs
    index: Any = None


def values(column: Any) -> list[Any]:
    if isinstance(column, str | bytes | Mapping | set | frozenset) or _header(column) is not None:
        raise TypeError(f"expected a list or a column, not a {type(column).__name__}")
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def index_of(data: Any) -> Any:
    return data.index if hasattr(data, "iloc") else None


def _is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA or NaT."""
    is_nan = isinstance(value, Real) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _fault(position: int, index: Any, cause: str) -> Error:
    label = "" if index is None or index[position] == position else f"; index {index[position]}"
    return Error(f"row {position} (counting from 0{label}): {cause}")


def texts(column: list[Any], what: str, index: Any = None, *, blank_if_missing: bool = False) -> list[str]:
    if set(map(type, column)) <= {str}:
        return column
    checked = []
    for position, value in enumerate(column):
        if isinstance(value, str):
            checked.append(value)
        elif not _is_missing(value):
            raise _fault(position, index, f"{what} is of type {type(value).__name__}, not a string")
        elif blank_if_missing:
            checked.append("")
        else:
            raise _fault(position, index, f"{what} is missing")
    return checked


def spelt(column: list[Any], what: str, index: Any = None) -> list[str]:
    """Labels or groups, as a file would spell them."""
    for position, value in enumerate(column):
        if _is_missing(value) or (isinstance(value, str) and not value.strip()):
            raise _fault(position, index, f"{what} is missing")
    return list(map(str, column))


def _header(table: Any) -> list[Any] | None:
    """Arrow and `datasets` have `column_names`; pandas and polars have `columns`."""
    if isinstance(table, Mapping):
        return list(table)
    names = getattr(table, "column_names", None) or (table.columns if hasattr(type(table), "columns") else None)
    return None if names is None else list(names)


def _table_columns(table: Any, header: list[Any], columns: dict[str, object], labelled: bool) -> list[Any]:
    is_unnamed = header == list(range(len(header))) and len(header) == 2 + labelled and not columns
    found = (
        range(len(header)) if is_unnamed else _native.find_columns(list(map(str, header)), to_json(columns), labelled)
    )
    return [table.iloc[:, at] if hasattr(table, "iloc") else table[header[at]] for at in found]


def _row_columns(rows: list[Any], width: int) -> list[Any]:
    for position, row in enumerate(rows):
        if type(row) in (tuple, list) and len(row) == width:
            continue
        if _is_missing(row):
            raise _fault(position, None, "the pair is missing")
        if isinstance(row, str | Mapping) or not hasattr(row, "__len__") or len(row) != width:
            form = "(text, text)" if width == 2 else "(text, text, label)"
            raise _fault(position, None, f"expected {form}; give whole columns as separate arguments")
        rows[position] = values(row)
    return [[row[at] for row in rows] for at in range(width)]


def _columns(data: Any, columns: dict[str, object], labelled: bool) -> list[Any]:
    """The two texts, and the labels if `labelled`."""
    if (header := _header(data)) is not None:
        return _table_columns(data, header, columns, labelled)
    rows = values(data)
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _columns({name: [row.get(name) for row in rows] for name in rows[0]}, columns, labelled)
    if len(rows) == 2 + labelled and all(map(_is_column, rows)):
        return rows
    return _row_columns(rows, 2 + labelled)


def _is_column(item: Any) -> bool:
    """Whether it is a column of pandas, polars or Arrow. A pandas Series with names for an index is a row."""
    return hasattr(item, "to_numpy") and (len(item) > 3 or index_of(item) is None or item.index.dtype.kind in "iu")


def given(
    data: Any,
    second: Any = None,
    reading: Mapping[str, object] | None = None,
    *,
    labelled: bool = False,
    labels: Any = None,
    groups: Any = None,
    blank_if_missing: bool = False,
) -> Given:
    """`data` is a file, a table, rows, or with `second` a column. Labels and groups are columns, or their names."""
    columns = dict(reading or {})
    if unknown := columns.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unknown keyword `{min(unknown)}`")
    encoding: Any = columns.pop("encoding", None)
    if isinstance(labels, str):
        columns["label"], labels = labels, None
    if isinstance(data, str | os.PathLike):
        if second is not None or labels is not None or not isinstance(groups, str | None):
            raise TypeError("a file holds its own texts, labels and groups; for one pair of strings, use compare()")
        return Given(_native.Pairs.read(data, to_json(columns | {"group": groups}), encoding, labelled))
    if isinstance(groups, str):
        if groups not in (_header(data) or []):
            raise Error(f"there is no column `{groups}` for `groups`")
        groups = data[groups]

    found = _columns(data, columns, labelled and labels is None) if second is None else [data, second]
    index = index_of(found[0])
    parts = {"first texts": found[0], "second texts": found[1], "labels": found[2] if found[2:] else labels}
    lists = {name: values(part) for name, part in (parts | {"groups": groups}).items() if part is not None}
    if len(set(map(len, lists.values()))) > 1:
        raise Error("the columns differ in length: " + ", ".join(f"{len(it)} {name}" for name, it in lists.items()))
    if labelled and "labels" not in lists:
        raise TypeError("with two columns of texts, `labels` must be a column too")
    a, b = (
        texts(lists[f"{side} texts"], f"the {side} text", index, blank_if_missing=blank_if_missing)
        for side in ("first", "second")
    )
    labels, groups = (spelt(lists.get(f"{what}s", []), f"the {what}", index) for what in ("label", "group"))
    return Given(_native.Pairs(a, b, labels, groups), index)


def labelled_pairs(data: Any, second: Any, labels: Any, groups: Any, reading: Mapping[str, object]) -> _native.Pairs:
    """Of two arguments and no `labels`, the second is the labels."""
    if labels is None:
        second, labels = None, second
    return given(data, second, reading, labelled=True, labels=labels, groups=groups).pairs
