"""Finds the paraphrases in a list of texts. A row is named by its pandas index, or else by its position from 0."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from . import _cells, _native
from ._model import Model, own_model
from ._native import Error
from ._options import FilePath, refuse_unknown, share, to_json

if TYPE_CHECKING:
    import pandas as pd


class Mining(TypedDict, total=False):
    """The flags of `samesay mine`. For a table, `column` and `within` each name a column or a list of them."""

    column: Hashable | list[Hashable]
    within: Hashable | list[Hashable]
    model: Model | FilePath | None
    language: str | None
    threshold: float | None
    neighbours: int
    encoder: bool


def mine(texts: Any, against: Any = None, *, top: int | None = None, **options: Unpack[Mining]) -> pd.DataFrame:
    """The pairs that say the same, best first: `index_a`, `index_b`, `probability`, `text_a` and `text_b`.

    With `against`, `index_b` is a row of that list, and `top` keeps so many matches for each text.
    """
    if top is not None and against is None:
        raise Error("`top` needs `against`")
    return _table("pairs", ["index_a", "index_b", "text_a", "text_b"], texts, against, top, options)


def clusters(texts: Any, **options: Unpack[Mining]) -> pd.DataFrame:
    """Groups in which each text was verified against one representative. A text that matches nothing has no row."""
    table = _table("clusters", ["index", "representative", "text", "representative_text"], texts, None, None, options)
    table.insert(0, "cluster", table["representative"].factorize()[0])
    return table


def duplicates(texts: Any, against: Any = None, **options: Unpack[Mining]) -> pd.DataFrame:
    """The rows that `samesay mine --dedup` would remove, each with the one that is `kept` for it.

    Those are the rows whose every difference is known to be harmless. With a `threshold`, the model's matches go too.
    """
    return _table("duplicates", ["index", "kept", "text", "kept_text"], texts, against, None, options)


@dataclass(frozen=True)
class _Rows:
    columns: list[list[str]]
    native: _native.Texts
    index: Any

    def names(self, positions: Any) -> Any:
        return positions if self.index is None else self.index.take(positions).to_flat_index()

    def texts(self, positions: Any) -> list[str]:
        return [" ".join(column[at] for column in self.columns) for at in positions.tolist()]


def _rows(data: Any, options: Mining, what: str) -> _Rows:
    index = _cells.index_of(data)
    if index is not None and not index.is_unique:
        raise Error(f"the index of {what} repeats a label, so it cannot name a row; call reset_index(drop=True) first")
    if "column" in options:
        chosen = _named_columns(data, options["column"])
    elif "within" in options or _cells.header(data) is not None:
        raise TypeError("for a table, say which `column` holds the texts")
    else:
        chosen = [_cells.values(data)]
    if len(chosen) > 1:
        chosen = [["" if _cells.is_missing(cell) else cell for cell in cells] for cells in chosen]
    columns = [_cells.texts(cells, what, index) for cells in chosen]
    within = _named_columns(data, options["within"]) if "within" in options else []
    scopes = [[_scope(cell) for cell in cells] for cells in within]
    return _Rows(columns, _native.Texts(columns, scopes), index)


def _scope(cell: Any) -> str:
    """pandas turns a column of integers into floats where one is missing."""
    if _cells.is_missing(cell):
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _named_columns(table: Any, names: Hashable | list[Hashable]) -> list[list[Any]]:
    header = _cells.header(table)
    if header is None:
        raise TypeError("`column` and `within` need a table, such as a DataFrame")
    listed = names if isinstance(names, list) else [names]
    for name in listed:
        if name not in header:
            raise Error(f"there is no column `{name}`; the columns are {', '.join(map(str, header))}")
    return [_cells.values(table[name]) for name in listed]


def _table(view: str, names: list[str], texts: Any, against: Any, top: int | None, options: Mining) -> pd.DataFrame:
    import pandas as pd

    refuse_unknown(options, Mining)
    own = _rows(texts, options, "the text")
    other = own if against is None else _rows(against, options, "the text of `against`")
    language = options.get("language")
    given = own_model(options.get("model"), language)
    model = None if given is None else given._native
    request = {name: value for name, value in options.items() if name in ("neighbours", "encoder")}
    request |= {"dedup": view == "duplicates", "top": top, "threshold": share("threshold", options.get("threshold"))}
    mining = to_json({"clusters": view == "clusters", "request": request, "choices": {"language": language}})
    a, b, probability = own.native.mine(None if against is None else other.native, model, mining)
    cells = (own.names(a), other.names(b), pd.Series(own.texts(a), dtype=str), pd.Series(other.texts(b), dtype=str))
    table = pd.DataFrame(dict(zip(names, cells, strict=True)))
    table.insert(2, "probability", probability)
    return table
