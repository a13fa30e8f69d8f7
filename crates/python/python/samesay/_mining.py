"""Finds the paraphrases in a list of texts. Positions count from 0, as in `texts[i]` and `.iloc[i]`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from . import _cells, _native
from ._model import Model, choose
from ._options import FilePath, refuse_unknown, share, to_json

if TYPE_CHECKING:
    import pandas as pd


class Mining(TypedDict, total=False):
    """The flags of `samesay mine`."""

    model: Model | FilePath | None
    language: str | None
    threshold: float | None
    neighbours: int
    encoder: bool


def mine(texts: Any, against: Any = None, *, top: int | None = None, **options: Unpack[Mining]) -> pd.DataFrame:
    """The pairs that say the same, best first: `index_a`, `index_b`, `probability`, `text_a` and `text_b`.

    With `against`, `index_b` is a position in that list, and `top` keeps so many matches for each text.
    """
    if top is not None and against is None:
        raise _native.Error("`top` needs `against`")
    return _table("pairs", ["index_a", "index_b", "text_a", "text_b"], texts, against, top, options)


def clusters(texts: Any, **options: Unpack[Mining]) -> pd.DataFrame:
    """Groups in which each text was verified against one representative. A text that matches nothing has no row."""
    table = _table("clusters", ["index", "representative", "text", "representative_text"], texts, None, None, options)
    table.insert(0, "cluster", table["representative"].factorize()[0])
    return table


def duplicates(texts: Any, against: Any = None, **options: Unpack[Mining]) -> pd.DataFrame:
    """The texts that `samesay mine --dedup` would remove, each with the one that is `kept` for it."""
    return _table("duplicates", ["index", "kept", "text", "kept_text"], texts, against, None, options)


def _table(view: str, columns: list[str], texts: Any, against: Any, top: int | None, options: Mining) -> pd.DataFrame:
    import pandas as pd

    refuse_unknown(options, Mining)
    own = _cells.texts(_cells.values(texts), "the text", _cells.index_of(texts))
    other = own
    if against is not None:
        other = _cells.texts(_cells.values(against), "the text of `against`", _cells.index_of(against))
    native = _native.Texts(own)
    model = choose(options.get("model"), options.get("language"), native, mining=True)
    settings = {name: value for name, value in options.items() if name in ("neighbours", "encoder")}
    settings |= {"view": view, "top": top, "threshold": share("threshold", options.get("threshold"))}
    a, b, probability = native.mine(None if against is None else _native.Texts(other), model._native, to_json(settings))
    quoted = (
        pd.Series([side[at] for at in positions.tolist()], dtype=str) for side, positions in ((own, a), (other, b))
    )
    table = pd.DataFrame(dict(zip(columns, (a, b, *quoted), strict=True)))
    table.insert(2, "probability", probability)
    return table
