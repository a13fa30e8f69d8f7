"""Named features of pairs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from . import _native
from ._inputs import given
from ._model import Model, choose, saved
from ._options import FilePath, ReadingAndResources, names, separated, to_json

if TYPE_CHECKING:
    import pandas as pd


def features(
    pairs: Any,
    second: Any = None,
    *,
    sets: str | Sequence[str] | None = None,
    synonyms: bool = False,
    model: Model | FilePath | None = None,
    **options: Unpack[ReadingAndResources],
) -> pd.DataFrame:
    """A row for each pair and a named column for each feature of `sets`: by default `init`, or the model's own.

    `pairs` is as for `Model.predict`. Fitted sets, such as `align`, need a `model` that has them.
    """
    import pandas as pd

    reading, choices = separated(options)
    data, wanted = given(pairs, second, reading), None if sets is None else names(sets)
    if model is None:
        choices["language"] = choices.get("language") or data.pairs.language()
        extractor = _native.Extractor(["init"] if wanted is None else wanted, synonyms, to_json(choices), None)
    elif not isinstance(model, Model):
        named = saved(model, choices) or choose(None, options.get("language"), data.pairs)
        extractor = _native.Extractor.of_model(named._native, wanted, synonyms)
    elif choices:
        raise TypeError(f"a Model has its resources already; give `{min(choices)}` to load()")
    else:
        extractor = _native.Extractor.of_model(model._native, wanted, synonyms)
    return pd.DataFrame(extractor.extract(data.pairs), index=data.index, columns=extractor.names(), copy=False)
