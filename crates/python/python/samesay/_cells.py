"""Takes values out of a column of a list, NumPy, pandas, polars or Arrow, and names the row of a bad one."""

import math
from collections.abc import Mapping
from itertools import filterfalse
from numbers import Real
from typing import Any

from ._native import Error


def header(table: Any) -> list[Any] | None:
    """The names of the columns, if it is a table. Arrow has `column_names`; pandas and polars have `columns`."""
    if isinstance(table, Mapping):
        return list(table)
    if hasattr(type(table), "collect"):
        raise TypeError("give the data itself, not a lazy table: collect() it, or use samesay.spark")
    names = getattr(table, "column_names", None) or (table.columns if hasattr(type(table), "columns") else None)
    return None if names is None else list(names)


def values(column: Any) -> list[Any]:
    if isinstance(column, str | bytes | set | frozenset) or header(column) is not None:
        raise TypeError(f"expected a list or a column, not a {type(column).__name__}")
    if getattr(column, "shape", ())[1:] == (1,):
        column = column[:, 0]
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def index_of(data: Any) -> Any:
    return data.index if hasattr(data, "iloc") else None


def is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA or NaT."""
    is_nan = isinstance(value, Real) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def fault(position: int, index: Any, cause: str) -> Error:
    label = "" if index is None or str(index[position]) == str(position) else f"; index {index[position]}"
    return Error(f"row {position} (counting from 0{label}): {cause}")


def texts(column: list[Any], what: str, index: Any = None, faults: dict[int, str] | None = None) -> list[str]:
    """Given `faults`, a bad cell is entered there and made blank. Otherwise it is an error."""
    if set(map(type, column)) <= {str} and all(map(_is_unicode, filterfalse(str.isascii, column))):
        return column
    checked = []
    for position, value in enumerate(column):
        if isinstance(value, str):
            cause = None if _is_unicode(value) else "holds half of a surrogate pair"
        else:
            cause = "is missing" if is_missing(value) else f"is of type {type(value).__name__}, not a string"
        if cause and faults is None:
            raise fault(position, index, f"{what} {cause}")
        if cause and faults is not None:
            faults.setdefault(position, f"{what} {cause}")
        checked.append("" if cause else value)
    return checked


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def spelt(column: list[Any], what: str, index: Any = None) -> list[str]:
    """Labels or groups, as a file would spell them."""
    for position, value in enumerate(column):
        if is_missing(value) or (isinstance(value, str) and not value.strip()):
            raise fault(position, index, f"{what} is missing")
    return list(map(str, column))
