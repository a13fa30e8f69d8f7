"""A preset as a classifier."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from .. import _native
from .._cells import values
from .._inputs import given
from .._model import train
from .._options import separated
from ._seeds import seed


class PairClassifier(ClassifierMixin, BaseEstimator):
    """`samesay.train` on a list or a table of pairs. `options` are more of its keywords; `model_` is its result."""

    def __init__(
        self,
        preset: Literal["fast", "accurate", "tuned"] = "fast",
        *,
        language: str | None = None,
        positive: object = None,
        ordered: bool | None = None,
        options: Mapping[str, Any] | None = None,
        random_state: Any = 1,
    ) -> None:
        self.preset = preset
        self.language = language
        self.positive = positive
        self.ordered = ordered
        self.options = options
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        model = train(
            X,
            labels=y,
            groups=groups,
            preset=self.preset,
            language=self.language,
            positive=self.positive,
            ordered=self.ordered,
            seed=seed(self.random_state),
            verbose=False,
            **(self.options or {}),
        )
        classes = np.unique(values(y))
        own = [model._native.class_of(str(label)) for label in classes.tolist()]
        if None in own or len(set(own)) != len(own):
            raise _native.Error(f"the labels {classes.tolist()} are not one each of the classes {model.labels}")
        self.model_, self.classes_, self._own_classes = model, classes, np.array(own)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        classes = self._answers(X)[0]
        return np.asarray(self.classes_[np.argsort(self._own_classes)[classes]])

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        probabilities = self._answers(X)[1]
        return probabilities.reshape(-1, len(self.classes_))[:, self._own_classes]

    def _answers(self, X: Any) -> tuple[list[int], NDArray[np.float64]]:
        check_is_fitted(self)
        pairs = given(X, None, separated(self.options or {})[0]).pairs
        return self.model_._native.classify(pairs)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags
