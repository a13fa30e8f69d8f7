"""From pairs of texts to a matrix."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .. import _native
from .._inputs import given
from .._options import labelling, names, separated, to_json
from ._seeds import seed


class PairFeatures(TransformerMixin, BaseEstimator):
    """The columns of the feature sets `sets`, for a list or a table of pairs.

    `fit` settles the language and trains fitted sets, such as `align` and `tfkld`. Where a set learns from labels,
    `fit_transform` gives each row values that never saw its label. `options` are more keywords of `samesay.features`.
    """

    def __init__(
        self,
        sets: str | Sequence[str] = ("init",),
        *,
        synonyms: bool = False,
        language: str | None = None,
        positive: object = None,
        options: Mapping[str, Any] | None = None,
        random_state: Any = 1,
    ) -> None:
        self.sets = sets
        self.synonyms = synonyms
        self.language = language
        self.positive = positive
        self.options = options
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        self._fit(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> NDArray[np.float32]:
        return self._fit(X, y)

    def transform(self, X: Any) -> NDArray[np.float32]:
        check_is_fitted(self)
        return self._extractor.extract(given(X, None, self._reading).pairs)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self._extractor.names(), dtype=object)

    def _fit(self, X: Any, y: Any) -> NDArray[np.float32]:
        self._reading, choices = separated(self.options or {})
        pairs = given(X, None, self._reading, labels=y).pairs
        language = self.language or pairs.language()
        self._recipe = (names(self.sets), bool(self.synonyms), to_json(choices | {"language": language}))
        labels = to_json(labelling(self.positive, None, None))
        self._extractor, matrix = _native.Extractor(*self._recipe, None).fit(pairs, labels, seed(self.random_state))
        self.language_ = language
        return matrix

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if "_extractor" in state:
            state["_extractor"] = self._extractor.state()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_extractor" in state:
            self._extractor = _native.Extractor(*self._recipe, state["_extractor"])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.transformer_tags.preserves_dtype = []
        return tags
