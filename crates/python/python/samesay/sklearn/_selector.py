"""Forward beam search over the columns of any numeric matrix."""

import json
import warnings
from collections.abc import Mapping
from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _native
from .._options import to_json
from ._seeds import seed

MOST_CLASSES = 50
STANDARDISED = {"kind": "maxent", "standardize": True}


class BeamSearchSelector(SelectorMixin, BaseEstimator):
    """Grows subsets of columns one at a time, keeping the best `width` of each size. A width of 1 is hill-climbing.

    `learner` is a name or a table as in a config; by default, logistic regression on standardised columns. `cv` is a
    number of shuffled stratified folds, or any splitter. The search stops at `max_features`, or after `patience` sizes
    that gain no more than `min_gain`. Precision, recall and F1 are those of the greater of two labels, or of more
    classes a weighted average.

    After `fit`, `selected_` has the columns in the order that they were added, and `path_` the best subset of each
    size. `search_score_` is the best of many tries on the same folds, so it is too high: it is no test score.
    """

    def __init__(
        self,
        learner: str | Mapping[str, Any] | None = None,
        *,
        width: int = 10,
        cv: Any = 10,
        scoring: Literal["accuracy", "precision", "recall", "f1", "macro_f1", "roc_auc"] | None = "accuracy",
        max_features: int | None = None,
        patience: int = 3,
        min_gain: float = 0.001,
        random_state: Any = 1,
    ) -> None:
        self.learner = learner
        self.width = width
        self.cv = cv
        self.scoring = scoring
        self.max_features = max_features
        self.patience = patience
        self.min_gain = min_gain
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, ensure_min_samples=2)
        check_classification_targets(y)
        X = X.toarray() if hasattr(X, "toarray") else X
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(f"selection needs two classes or more, but y has one class, {classes[0]}")
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f"y has {len(classes)} classes, over the limit of {MOST_CLASSES}; is it a regression target?"
            )
        folds = [(train.tolist(), test.tolist()) for train, test in self._folds(X, labels, classes, groups)]
        if self.learner is None:
            # The search works in single precision. Each fold standardises afresh, so this changes nothing else.
            X = X - X.mean(axis=0)
            X /= np.maximum(np.abs(X).max(axis=0), np.finfo(np.float64).tiny)
        search = {name: getattr(self, name) for name in ("width", "max_features", "patience", "min_gain")}
        options = to_json(self.learner or STANDARDISED), to_json(search | {"metric": self.scoring or "accuracy"})
        outcome = json.loads(
            _native.select(X.astype(np.float32), labels.tolist(), folds, *options, seed(self.random_state))
        )
        self.selected_ = np.array(outcome["columns"])
        self.search_score_: float = outcome["score"]
        self.path_: list[dict[str, Any]] = outcome["path"]
        self.subsets_scored_: int = outcome["subsets_scored"]
        return self

    def _folds(self, X: Any, labels: NDArray[np.intp], classes: NDArray[Any], groups: Any) -> Any:
        if not isinstance(self.cv, Integral):
            rows = np.arange(len(labels))
            splits = check_cv(self.cv, labels, classifier=True).split(X, classes[labels], groups)
            return [(rows[train], rows[test]) for train, test in splits]
        counts, folds = np.bincount(labels), int(self.cv)
        if counts.min() < folds:
            folds, smallest = max(2, int(counts.min())), classes[counts.argmin()]
            warnings.warn(f"the class {smallest} has only {counts.min()} rows; using {folds} folds", stacklevel=3)
        splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
        return splitter(folds, shuffle=True, random_state=self.random_state).split(X, labels, groups)

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selected_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
