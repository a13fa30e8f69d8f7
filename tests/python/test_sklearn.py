import pickle

import numpy as np
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import samesay
from samesay.sklearn import BeamSearchSelector, PairClassifier, PairFeatures


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks([BeamSearchSelector()])
def test_the_selector_passes_the_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("classes", [2, 3])
def test_hill_climbing_agrees_with_scikit_learn_on_awkward_scales(classes):
    chance = np.random.default_rng(1)
    X = chance.normal(size=(300, 8))
    y = np.digitize(X[:, 1] + 0.7 * X[:, 4] - 0.5 * X[:, 6] + chance.normal(0, 0.4, 300), [0, 1][: classes - 1])
    X = X * [1, 1e-9, 1, 1, 1e45, 1, 1, 0] + [0, 0, 0, 0, 0, 0, 1e10, 3]
    folds, learner = StratifiedKFold(5), make_pipeline(StandardScaler(), LogisticRegression(tol=1e-9))
    ours = BeamSearchSelector(width=1, cv=folds, max_features=3).fit(X, y)
    theirs = SequentialFeatureSelector(learner, n_features_to_select=3, cv=folds).fit(X, y)
    assert ours.get_support(indices=True).tolist() == theirs.get_support(indices=True).tolist() == [1, 4, 6]
    assert ours.search_score_ == pytest.approx(cross_val_score(learner, X[:, ours.selected_], y, cv=folds).mean())


def test_a_pipeline_goes_from_text_to_a_grid_search(sample):
    pipeline = make_pipeline(PairFeatures(), BeamSearchSelector(width=2, cv=3, max_features=3), LogisticRegression())
    grid = {"pairfeatures__sets": [["shallow"], ["align", "tfkld"]]}
    search = GridSearchCV(pipeline, grid, cv=3, n_jobs=2, error_score="raise").fit(sample[["a", "b"]], sample["label"])
    assert search.best_score_ > 0.6
    assert all("." in name for name in search.best_estimator_[:-1].get_feature_names_out())


def test_a_fitted_transformer_pickles_and_hides_each_label_from_its_row(sample):
    noise = np.random.default_rng(1).integers(2, size=len(sample))
    transformer = PairFeatures(["tfkld"]).set_output(transform="pandas")
    training, seen = transformer.fit_transform(sample, noise), transformer.transform(sample)
    assert not training.equals(seen)
    assert pickle.loads(pickle.dumps(transformer)).transform(sample).equals(seen)
    with pytest.raises(samesay.Error, match="learns from labels"):
        PairFeatures(["tfkld"]).fit(sample)


def test_the_spelling_of_labels_does_not_change_fitted_features(sample):
    words, table = np.where(sample["label"], "duplicate", "not duplicate"), sample[["a", "b"]].to_dict("list")
    assert np.array_equal(*(PairFeatures(["tfkld"]).fit_transform(table, y) for y in (words, sample["label"])))


def test_the_classifier_orders_its_columns_as_scikit_learn_does(sample):
    pairs, y = sample[["a", "b"]].values.tolist(), np.where(sample["label"], "duplicate", "unique")
    classifier = PairClassifier().fit(pairs, y)
    assert classifier.classes_.tolist() == ["duplicate", "unique"]
    expected = classifier.model_.predict(pairs)
    assert classifier.predict_proba(pairs)[:, 0].tolist() == expected["probability"].tolist()
    assert pickle.loads(pickle.dumps(classifier)).predict(pairs).tolist() == expected["predicted"].tolist()
    assert cross_val_score(PairClassifier(), pairs, y, cv=3, scoring="roc_auc", error_score="raise").mean() > 0.7


@pytest.mark.parametrize(
    ("labels", "ordered", "tells_apart"),
    [([1, 0], True, True), (["entailment", "neutral"], None, True), (["entailment", "neutral"], False, False)],
)
def test_only_an_ordered_classifier_tells_the_two_directions_apart(labels, ordered, tells_apart):
    pairs = []
    for number in range(30):
        detailed, plain = f"A red bus has {number} seats.", f"A bus has {number} seats."
        pairs += [(detailed, plain), (plain, detailed)]
    classifier = PairClassifier(language="en", ordered=ordered).fit(pairs, labels * 30)
    pair = ("A tall man sings.", "A man sings.")
    forward, backward = classifier.predict([pair, pair[::-1]])
    assert (forward != backward) == tells_apart
