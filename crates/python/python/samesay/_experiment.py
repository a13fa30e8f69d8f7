"""Runs an experiment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from . import _native
from ._options import FilePath, to_json

if TYPE_CHECKING:
    import pandas as pd


def run(
    config: FilePath,
    out: FilePath | None = None,
    *,
    overrides: Mapping[str, object] | None = None,
    locked: bool = False,
    cache: bool = True,
) -> pd.DataFrame:
    """Does what `samesay run` does, and gives `results.csv`, or a transfer's `transfer.csv`.

    The other files are in `.attrs["folder"]`.

    `overrides` changes keys, as in `{"compare.folds": 5}`. It needs `out`, so that it replaces no committed table.
    """
    import pandas as pd

    if overrides and out is None:
        raise _native.Error("`overrides` needs `out`, so that the config's own results stay")
    assignments = [f"{key}={_toml(value)}" for key, value in (overrides or {}).items()]
    path = _native.run(config, assignments, out, locked, cache)
    results = pd.read_csv(path, dtype={"system": str, "train": str, "test": str}, keep_default_na=False, na_values=[""])
    results.attrs["folder"] = str(path.parent)
    return results


def _toml(value: object) -> str:
    """JSON is TOML, but for its tables."""
    if value is None:
        raise _native.Error("an override cannot be None")
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{to_json(str(key))} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return to_json(value)
