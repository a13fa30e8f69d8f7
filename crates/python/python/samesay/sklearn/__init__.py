"""Estimators for scikit-learn's `Pipeline`, `cross_val_score` and `GridSearchCV`."""

from ._classifier import PairClassifier
from ._selector import BeamSearchSelector
from ._transformer import PairFeatures

__all__ = ["BeamSearchSelector", "PairClassifier", "PairFeatures"]
