"""Python gives what the command line gives."""

import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest

import samesay


def table(csv):
    return pd.read_csv(io.StringIO(csv))


def test_training_and_predicting_match_the_command(tmp_path, command, model, sample, sample_file):
    command("train", sample_file, "-o", tmp_path / "command.model")
    model.save(tmp_path / "python.model")
    assert (tmp_path / "python.model").read_bytes() == (tmp_path / "command.model").read_bytes()
    expected = table(command("predict", sample_file, "--model", tmp_path / "python.model")).drop(columns="row")
    for copy in (model, samesay.load(tmp_path / "command.model"), pickle.loads(pickle.dumps(model))):
        pd.testing.assert_frame_equal(copy.predict(sample), expected, check_exact=True)
    scores = command("evaluate", sample_file, "--model", tmp_path / "python.model", "--format", "json")
    assert model.evaluate(sample_file) == model.evaluate(sample[["a", "b"]], sample["label"]) == json.loads(scores)


def test_features_match_the_command(command, model, sample, sample_file):
    expected = table(command("features", sample_file, "--set", "init,dep", "--synonyms")).astype(np.float32)
    pd.testing.assert_frame_equal(samesay.features(sample, sets=["init", "dep"], synonyms=True), expected)
    with pytest.raises(samesay.Error, match="needs a model"):
        samesay.features(sample, sets="align")
    assert samesay.features(sample, sets="align", model=model).columns.str.startswith("align.").all()


@pytest.mark.parametrize("labels", [[False, True], ["unique", "duplicate"], [0.0, 1.0]])
def test_predictions_have_the_type_of_the_labels(sample, labels):
    truth = np.array(labels)[sample["label"]]
    model = samesay.train(sample[["a", "b"]], truth)
    assert model.labels == labels and type(model.labels[0]) is type(labels[0])
    assert (model.predict(sample)["predicted"] == truth).mean() > 0.7


def test_three_classes_have_a_column_each(sample):
    labels = np.where(sample["label"], "same", np.where(sample.index % 2, "odd", "even"))
    answers = samesay.train(sample, labels=labels).predict(sample)
    assert answers.columns.tolist() == ["predicted", "p_even", "p_odd", "p_same"]
    assert np.allclose(answers.iloc[:, 1:].sum(axis=1), 1)


def test_an_explanation_adds_up_and_stays_text():
    answer = samesay.compare("The <script>shop</script> is open.", "The <b>shop is not open.", language="en")
    assert answer.predicted == 0 and answer.probabilities[1] == answer.probability
    assert answer.base + sum(part["contribution"] for part in answer.contributions) == pytest.approx(answer.score)
    assert "unmatched in B" in str(answer)
    html = answer._repr_html_()
    assert ">not</span>" in html and "<script" not in html and html.count("<b>") == 1
    assert samesay.compare("Магазин сегодня открыт.", "Сегодня магазин открыт.").predicted == 1


def test_fast_names_the_built_in_model(tmp_path, monkeypatch, model):
    monkeypatch.chdir(tmp_path)
    pair = ("The shop opens at noon.", "At noon the shop opens.")
    built_in = samesay.predict([pair])
    assert samesay.predict([pair], model="fast").equals(built_in)
    assert samesay.load("fast", language="en").predict([pair]).equals(built_in)
    assert samesay.mine(list(pair), model="fast").equals(samesay.mine(list(pair)))
    assert samesay.features([pair], model="fast").equals(samesay.features([pair], model=samesay.built_in("en")))
    with pytest.raises(samesay.Error, match="choose one with `language`"):
        samesay.load("fast")
    with pytest.raises(FileNotFoundError, match="no model called `fastest`"):
        samesay.load("fastest")
    model.save("fast")
    assert samesay.predict([pair], model="fast").equals(model.predict([pair]))


def test_evaluation_counts_the_training_pairs(model, sample_file):
    scores = pickle.loads(pickle.dumps(model)).evaluate(sample_file)
    assert scores["pairs_trained_on"] == scores["pairs"]
    assert samesay.built_in("en").evaluate(sample_file)["pairs_trained_on"] == 0


def test_errors_are_ordinary_exceptions(tmp_path, model):
    with pytest.raises(FileNotFoundError):
        samesay.load(tmp_path / "absent")
    (tmp_path / "other").write_text("no model")
    with pytest.raises(ValueError, match="not a samesay model") as caught:
        samesay.load(tmp_path / "other")
    assert type(pickle.loads(pickle.dumps(caught.value))) is samesay.Error
    spanish = [("La tienda de la esquina abre a las nueve.", "El puente está cerrado por las obras de la ciudad.")]
    with pytest.raises(samesay.Error, match='Spanish.*`language="en"`'):
        model.predict(spanish)
    model.save(tmp_path / "model")
    assert len(pickle.loads(pickle.dumps(samesay.load(tmp_path / "model", language="en"))).predict(spanish)) == 1


def test_mining_counts_from_zero():
    texts = ["The shop opens at noon.", "It rained all week.", "At noon the shop opens.", "It rained  all week."]
    assert samesay.mine(texts)[["index_a", "index_b"]].values.tolist() == [[1, 3], [0, 2]]
    assert samesay.mine(texts[2:3], texts[:2], top=1)["text_b"].tolist() == texts[:1]
    assert samesay.clusters(texts).groupby("cluster")["index"].agg(sorted).tolist() == [[0, 2], [1, 3]]
    assert samesay.duplicates(texts, threshold=1)[["index", "kept"]].values.tolist() == [[3, 1]]


def test_mining_names_rows_by_their_pandas_index():
    texts = pd.Series(["The lift is shut.", "Where is the exit?", "The lift is shut."], index=[12, 10, 11])
    assert samesay.duplicates(texts)[["index", "kept"]].values.tolist() == [[11, 12]]
    assert samesay.clusters(texts)["index"].tolist() == [12, 11]
    known = pd.Series(["Where is the exit?"], index=["exit"])
    assert samesay.mine(texts, known)[["index_a", "index_b"]].values.tolist() == [[10, "exit"]]
    with pytest.raises(samesay.Error, match="reset_index"):
        samesay.duplicates(pd.concat([known, known]))


def test_duplicates_are_only_repeats_unless_a_threshold_is_given():
    texts = ["The shop is open.", "The store is open.", "Hi, the shop is open"]
    assert samesay.duplicates(texts)["index"].tolist() == [2]
    assert samesay.duplicates(texts, threshold=0.6)["index"].tolist() == [1, 2]
    assert samesay.duplicates(["我要退货。", "我不要退货。", "我要退货"])["index"].tolist() == [2]

    table = pd.DataFrame({"shop": [1, 1, None, 1], "q": ["Is it open?"] * 4, "a": ["Yes.", None, "Yes.", "Yes."]})
    assert samesay.duplicates(table, column=["q", "a"])["index"].tolist() == [2, 3]
    assert samesay.duplicates(table, column="q", within="shop")["index"].tolist() == [1, 3]


def test_an_installed_package_runs_the_quickstart(tmp_path, command):
    command("configs", cwd=tmp_path)
    command("run", "configs/quickstart.toml", cwd=tmp_path)
    config = tmp_path / "configs" / "quickstart.toml"
    results = samesay.run(config, tmp_path / "python", cache=False)
    pd.testing.assert_frame_equal(results, pd.read_csv(tmp_path / "results" / "quickstart" / "results.csv"))

    overrides = {"compare.folds": 3, "system.INIT.learner": {"kind": "maxent", "l2": 5}}
    folder = samesay.run(config, tmp_path / "changed", overrides=overrides).attrs["folder"]
    assert pd.read_csv(f"{folder}/folds.csv")["fold"].nunique() == 3
    with pytest.raises(samesay.Error, match="needs `out`"):
        samesay.run(config, overrides=overrides)


def test_grades_are_learned_and_predicted(sample):
    graded = sample.assign(label=sample["label"] * 3 + sample.index % 3 / 2)
    with pytest.raises(samesay.Error, match='task="regression"'):
        samesay.train(graded)
    model = pickle.loads(pickle.dumps(samesay.train(graded, task="regression")))
    predicted = model.predict(graded)
    assert list(predicted) == ["predicted"] and predicted["predicted"].between(0, 4).all()
    scores = model.evaluate(graded)
    assert scores["pearson"] == pytest.approx(100 * predicted["predicted"].corr(graded["label"]))
    assert scores["spearman"] == pytest.approx(100 * predicted["predicted"].rank().corr(graded["label"].rank()))
    assert model.compare(*graded.iloc[0, :2]).predicted == predicted["predicted"][0]
    assert "Spearman" in repr(model) and "accuracy" not in scores


def test_a_transfer_gives_its_own_table(tmp_path):
    config = tmp_path / "c.toml"
    config.write_text(
        'name = "c"\ncorpora.2020.corpus = "sample"\ntransfer = { train = ["2020"], test = ["2020"] }\n'
        'system = [{ name = "words", features = ["shallow"] }]\n'
    )
    results = samesay.run(config, tmp_path / "out")
    assert results[["system", "train", "test"]].to_numpy().tolist() == [["words", "2020", "2020"]]
    assert results.attrs["folder"] == str(tmp_path / "out")
