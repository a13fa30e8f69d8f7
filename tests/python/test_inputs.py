"""Every container gives the same answer, and a bad row is named."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import samesay

A = ["The shop opens at noon.", "It rained all week.", "The shop is open."]
B = ["At noon the shop opens.", "The bridge was closed.", "The shop is not open."]
NAMED = {"id": [7, 8, 9], "Sentence2": B, "Sentence1": A}
FORMS = {
    "tuples": lambda: [list(zip(A, B, strict=True))],
    "iterator": lambda: [zip(A, B, strict=True)],
    "matrix": lambda: [np.array([A, B]).T],
    "rows of a matrix": lambda: [list(np.array([A, B]).T)],
    "lists": lambda: [A, B],
    "numpy": lambda: [np.array(A), np.array(B)],
    "pandas": lambda: [pd.Series(A), pd.Series(B, dtype="category")],
    "polars": lambda: [pl.Series(A), pl.Series(B)],
    "arrow": lambda: [pa.array(A), pa.chunked_array([B[:1], B[1:]])],
    "pandas table": lambda: [pd.DataFrame(NAMED)],
    "unnamed table": lambda: [pd.DataFrame(zip(A, B, strict=True))],
    "two unusual names": lambda: [pd.DataFrame({"old": A, "new": B})],
    "polars table": lambda: [pl.DataFrame(NAMED)],
    "arrow table": lambda: [pa.table(NAMED)],
    "dict": lambda: [NAMED],
    "records": lambda: [pd.DataFrame(NAMED).to_dict("records")],
}


@pytest.mark.parametrize("form", FORMS)
def test_containers_agree(form):
    assert samesay.predict(*FORMS[form]())["predicted"].tolist() == [1, 0, 0]
    assert samesay.features(*FORMS[form]())["negation.b"].tolist() == [-1, -1, 1]


@pytest.mark.parametrize(
    "column",
    [list, pd.Series, pl.Series, pa.array, lambda texts: pd.Series(texts, dtype="string")],
)
def test_a_missing_text_names_its_row(column):
    with pytest.raises(samesay.Error, match=r"row 1 \(counting from 0\): the second text is missing"):
        samesay.predict(A, column([B[0], None, B[2]]))
    with pytest.raises(ValueError, match="row 2 .*missing"):
        samesay.mine(column([*A[:2], None]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([A, [B[0], B[1], " "]], "row 2 .*second text is empty"),
        ([A, [B[0], 5, B[2]]], "row 1 .*of type int"),
        ([A, B[:2]], "3 first texts, 2 second texts"),
        ([(A, B)], "row 0 .*separate arguments"),
        ([(pd.Series(A[:2]), pd.Series(B[:2]))], "separate arguments"),
        ([(np.array(A[:2]), np.array(B[:2]))], "separate arguments"),
        ([pd.Series(A), pd.Series(B)[::-1]], "another order"),
        ([A, [B[0], "a\ud83d", B[2]]], "row 1 .*surrogate"),
        ([["ab", "cd"]], "row 0 .*expected"),
        ([[(A[0], B[0]), None]], "row 1 .*missing"),
        ([[("x" * 30_001, "y")]], "over the limit"),
        ([pd.DataFrame({"a": A, "b": [*B[:2], np.nan]}, index=list("xyz"))], "row 2 .*index z"),
        ([pd.DataFrame({"x": A, "y": B, "z": A})], "`x`.*`text_a`"),
    ],
)
def test_bad_pairs_are_explained(arguments, message):
    with pytest.raises(samesay.Error, match=message):
        samesay.predict(*arguments, language="en")


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, "", "nan"])
def test_a_missing_label_names_its_row(sample, missing):
    labels = sample["label"].tolist()
    labels[5] = missing
    with pytest.raises(samesay.Error, match="row 5 .*label is missing"):
        samesay.train(sample["a"], sample["b"], labels)


def test_skipped_rows_keep_their_place_and_the_index():
    table = pd.DataFrame({"x": A, "y": [B[0], None, B[2]], "z": 0}, index=[5, 5, 9])
    answers = samesay.predict(table, text_a="x", text_b="y", on_error="skip", review=0.1)
    assert answers.index.tolist() == [5, 5, 9]
    assert answers["predicted"].tolist() == [1, pd.NA, 0]
    assert answers["error"].tolist() == [pd.NA, "the second text is missing", pd.NA]


def test_every_kind_of_bad_row_can_be_skipped():
    answers = samesay.predict([None, (12, "a"), ("a\ud83d", "a"), ("a", " "), (A[0], B[0])], on_error="skip")
    assert answers["error"].notna().tolist() == answers["predicted"].isna().tolist() == [True] * 4 + [False]


def test_a_file_has_its_bad_rows_skipped_and_its_unlabelled_ones_left_out(tmp_path, model):
    path = tmp_path / "pairs.csv"
    path.write_text(f"text_a,text_b\n#N/A,{B[0]}\n{A[0]},{B[0]}\n")
    answers = samesay.predict(path, on_error="skip")
    assert answers["predicted"].tolist() == [pd.NA, 1] and "formula" in answers["error"][0]
    with pytest.raises(samesay.Error, match="formula"):
        samesay.predict(path)
    path.write_text(f"text_a,text_b,label\n{A[0]},{B[0]},1\n{A[2]},,\n{A[1]},{B[1]},0\n")
    assert model.evaluate(path)["pairs"] == 2


def test_a_number_names_a_column_and_does_not_count():
    table = pd.DataFrame({0: A, 1: A, 2: B})
    for first, second in ((1, 2), ("1", "2")):
        assert samesay.predict(table, text_a=first, text_b=second)["predicted"].tolist() == [1, 0, 0]


def test_no_pairs_give_no_rows(model):
    assert model.predict([]).shape == (0, 2)
    assert samesay.features([], language="en").shape == (0, 133)
    assert samesay.mine([]).shape == (0, 5)


def test_a_misspelt_keyword_is_refused(sample):
    for call in (samesay.train, samesay.predict, samesay.features):
        with pytest.raises(TypeError, match="langage"):
            call(sample, langage="en")


def test_advice_names_keywords_and_leaves_the_users_text_alone():
    with pytest.raises(samesay.Error, match="`--cutoff`.*name it with `positive`"):
        samesay.train(A, B, labels=["--cutoff", "red", "red"], language="en")
