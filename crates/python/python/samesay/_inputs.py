"""Finds the pairs, labels and groups in rows, columns, tables and files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._cells import fault, header, index_of, is_missing, spelt, texts, values
from ._native import Error
from ._options import Reading, refuse_unknown, to_json


@dataclass(frozen=True)
class Given:
    """Pairs on the native side, with their pandas index if they had one."""

    pairs: _native.Pairs
    index: Any = None


def _table_columns(table: Any, names: list[Any], chosen: dict[str, object], labelled: bool) -> list[Any]:
    """A number that is given means the column of that name, where the command line would count from 1."""
    spellings = list(map(str, names))
    for key, name in chosen.items():
        if str(name).isdigit() and str(name) not in spellings:
            raise Error(f"there is no column `{name}` for `{key}`; the columns are {', '.join(spellings)}")
    chosen = {key: spellings.index(str(name)) + 1 if str(name).isdigit() else name for key, name in chosen.items()}
    is_unnamed = names == list(range(2 + labelled)) and not chosen
    found = range(len(names)) if is_unnamed else _native.find_columns(spellings, to_json(chosen), labelled)
    return [table.iloc[:, at] if hasattr(table, "iloc") else table[names[at]] for at in found]


def _row_columns(rows: list[Any], width: int) -> list[Any]:
    for position, row in enumerate(rows):
        if type(row) in (tuple, list) and len(row) == width:
            continue
        # Two columns of two cells would pass for two rows, so nothing that may be a column counts as a row.
        is_row = isinstance(row, tuple | list) or (type(row).__name__ == "ndarray" and len(rows) != width)
        if not is_missing(row) and not (is_row and len(row) == width):
            form = "(text, text)" if width == 2 else "(text, text, label)"
            raise fault(position, None, f"expected {form}; give whole columns as separate arguments")
        rows[position] = [None] * width if is_missing(row) else values(row)
    return [[row[at] for row in rows] for at in range(width)]


def _columns(data: Any, chosen: dict[str, object], labelled: bool) -> list[Any]:
    """The two texts, and the labels if `labelled`."""
    if (names := header(data)) is not None:
        return _table_columns(data, names, chosen, labelled)
    rows = values(data)
    first = next((row for row in rows if not is_missing(row)), None)
    if isinstance(first, Mapping):
        table = {name: [row.get(name) if isinstance(row, Mapping) else None for row in rows] for name in first}
        return _columns(table, chosen, labelled)
    return _row_columns(rows, 2 + labelled)


def _lists(parts: dict[str, Any]) -> dict[str, list[Any]]:
    """Columns are paired by position, which must not go against their lengths or pandas' indexes."""
    lists = {name: values(part) for name, part in parts.items()}
    if len(set(map(len, lists.values()))) > 1:
        raise Error("the columns differ in length: " + ", ".join(f"{len(it)} {name}" for name, it in lists.items()))
    own = index_of(parts["first texts"])
    for name, part in parts.items():
        index = index_of(part)
        if own is not None and index is not None and not index.equals(own) and index.isin(own).all():
            raise Error(f"the {name} have the index of the first texts in another order; reindex them, or give a list")
    return lists


def given(
    data: Any,
    second: Any = None,
    reading: Mapping[str, object] | None = None,
    *,
    labelled: bool = False,
    labels: Any = None,
    groups: Any = None,
    skips: bool = False,
) -> Given:
    """`data` is a file, a table, rows, or with `second` a column. Labels and groups are columns, or their names."""
    chosen = dict(reading or {})
    refuse_unknown(chosen, Reading)
    encoding: Any = chosen.pop("encoding", None)
    if isinstance(labels, str | int):
        chosen["label"], labels = labels, None
    if isinstance(data, str | os.PathLike):
        if second is not None or labels is not None or not isinstance(groups, str | int | None):
            raise TypeError("a file holds its own texts, labels and groups; for one pair of strings, use compare()")
        pairs = _native.Pairs.read(data, to_json(chosen | {"group": groups}), encoding, labelled, skips)
        return Given(pairs)
    if isinstance(groups, str | int):
        if groups not in (header(data) or []):
            raise Error(f"there is no column `{groups}` for `groups`")
        groups = data[groups]

    a, b, *own = _columns(data, chosen, labelled and labels is None) if second is None else [data, second]
    parts = {"first texts": a, "second texts": b, "labels": own[0] if own else labels, "groups": groups}
    lists, index = _lists({name: part for name, part in parts.items() if part is not None}), index_of(a)
    if labelled and "labels" not in lists:
        raise TypeError("with two columns of texts, `labels` must be a column too")
    faults: dict[int, str] = {}
    sides = ("first", "second")
    a, b = (texts(lists[f"{side} texts"], f"the {side} text", index, faults if skips else None) for side in sides)
    labels, groups = (spelt(lists.get(f"{what}s", []), f"the {what}", index) for what in ("label", "group"))
    return Given(_native.Pairs(a, b, labels, groups, faults), index)


def labelled_pairs(data: Any, second: Any, labels: Any, groups: Any, reading: Mapping[str, object]) -> _native.Pairs:
    """Of two arguments and no `labels`, the second is the labels."""
    if labels is None:
        second, labels = None, second
    return given(data, second, reading, labelled=True, labels=labels, groups=groups).pairs
