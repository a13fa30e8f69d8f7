"""Training, saving and asking a model."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _native
from ._explanation import Explanation, Label
from ._inputs import Given, given, labelled_pairs
from ._native import Error
from ._options import FilePath, Reading, ReadingAndResources, Resources, labelling, resources, separated, share, to_json

if TYPE_CHECKING:
    import pandas as pd

OnError = Literal["stop", "skip"]
Task = Literal["classification", "regression"]


class Model:
    """A trained model, from `train`, `load` or `built_in`. It pickles, and threads can share it."""

    def __init__(self, native: _native.Model) -> None:
        self._native, self._facts = native, json.loads(native.describe())
        #: The classes. Of two, the second is the paraphrase. A model of grades has none.
        self.labels: list[Label] = [] if self._facts["is_graded"] else _typed(self._facts["labels"])
        self.language: str = self._facts["language"]
        #: The least probability that counts as a paraphrase, if a target set one.
        self.threshold: float | None = self._facts["threshold"]
        #: The scores on pairs held out of its training, as `evaluate` gives them.
        self.cross_validation: dict[str, Any] = self._facts["cross_validation"]

    def __repr__(self) -> str:
        if not self.labels:
            return f"<samesay.Model of grades for {self.language}, held-out Spearman {self.cross_validation['spearman']:.1f}>"
        accuracy = self.cross_validation["accuracy"]
        return f"<samesay.Model for {self.language}, labels {self.labels}, held-out accuracy {accuracy:.1f}%>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._native.to_bytes(), self._facts["insists"])

    def save(self, path: FilePath) -> None:
        """Writes the same file as `samesay train`."""
        self._native.save(path)

    def compare(self, a: str, b: str) -> Explanation:
        """The prediction for one pair, with its reasons."""
        data, text = self._native.compare(*_one_pair(a, b))
        fields, typed = json.loads(data), dict(zip(self._facts["labels"], self.labels, strict=False))
        del fields["class"]
        if "grade" in fields:
            fields |= {"predicted": fields.pop("grade"), "probability": float("nan")}
        else:
            fields["predicted"] = typed[fields["predicted"]]
        fields["probabilities"] = {typed[label]: value for label, value in fields["probabilities"].items()}
        return Explanation(**({"stage": None, "text": text} | fields))

    def predict(
        self,
        pairs: Any,
        second: Any = None,
        *,
        review: float | None = None,
        on_error: OnError = "stop",
        **reading: Unpack[Reading],
    ) -> pd.DataFrame:
        """A row for each pair: `predicted`, and `probability` or, with more than two classes, `p_<label>`.

        `pairs` is a list of pairs, a table, a file, or with `second` a column. `review` marks that least certain share
        of pairs. With `on_error="skip"`, a row that cannot be judged keeps its place and has an `error`.
        """
        return self._predict(given(pairs, second, reading, skips=on_error == "skip"), review, on_error)

    def _predict(self, data: Given, review: float | None, on_error: OnError, is_part: bool = False) -> pd.DataFrame:
        import pandas as pd

        if on_error not in ("stop", "skip"):
            raise Error(f'`on_error` is "stop" or "skip", not {on_error!r}')
        judging = to_json({"review": share("review", review), "on_error": on_error, "is_part": is_part})
        answers = self._native.predict(data.pairs, judging)
        columns = {name: self._column(kind, cells, on_error == "skip") for name, (kind, cells) in answers}
        return pd.DataFrame(columns, index=data.index)

    def _column(self, kind: str, cells: Any, has_gaps: bool) -> Any:
        """Where rows may be skipped, the column has one of pandas' types that allow for missing values."""
        import numpy as np
        import pandas as pd

        if kind == "numbers":
            return cells
        if kind == "classes":
            labels = np.array(self.labels)
            return pd.array(labels).take(cells, allow_fill=True) if has_gaps else labels[cells]
        if kind == "flags":
            return pd.array(cells, dtype="boolean") if has_gaps else np.array(cells, dtype=bool)
        return pd.array(cells, dtype="string") if has_gaps else np.array(cells, dtype=str)

    def evaluate(
        self,
        pairs: Any,
        second: Any = None,
        labels: Any = None,
        *,
        positive: object = None,
        cutoff: float | None = None,
        label_map: Mapping[Any, Any] | None = None,
        task: Task | None = None,
        **reading: Unpack[Reading],
    ) -> dict[str, Any]:
        """The scores on labelled pairs, which are given as to `train`. Accuracy and F1 are in percent."""
        data = labelled_pairs(pairs, second, labels, None, reading)
        return dict(json.loads(self._native.evaluate(data, to_json(labelling(positive, cutoff, label_map, task)))))


def _unpickle(content: bytes, insists: bool) -> Model:
    return Model(_native.Model.from_bytes(content, insists))


def _typed(labels: list[str]) -> list[Label]:
    """A model file holds labels as text. Those that Python would print for numbers or truth values become such."""
    if set(labels) == {"False", "True"}:
        return [label == "True" for label in labels]
    for kind in (int, float):
        try:
            if [str(kind(label)) for label in labels] == labels:
                return [kind(label) for label in labels]
        except ValueError:
            continue
    return list(labels)


def _one_pair(a: object, b: object) -> tuple[str, str]:
    if not isinstance(a, str) or not isinstance(b, str):
        raise TypeError(f"compare() takes two strings, not {type(a).__name__} and {type(b).__name__}; see predict()")
    return a, b


def train(
    pairs: Any,
    second: Any = None,
    labels: Any = None,
    *,
    groups: Any = None,
    preset: Literal["fast", "accurate", "tuned"] = "fast",
    ordered: bool | None = None,
    positive: object = None,
    cutoff: float | None = None,
    label_map: Mapping[Any, Any] | None = None,
    task: Task | None = None,
    target_precision: float | None = None,
    target_recall: float | None = None,
    cascade: float | None = None,
    seed: int = 1,
    verbose: bool = True,
    **options: Unpack[ReadingAndResources],
) -> Model:
    """Trains on `train(table)`, `train(file)`, `train(pairs, labels)` or `train(first, second, labels)`.

    For a table or a file, `labels` and `groups` can name a column. The other keywords are the flags of
    `samesay train`. Unless `verbose` is off, the language and the mapping of labels are logged.
    An `ordered` model can tell the first text from the second; by default it is so if the labels name entailment.
    """
    if target_precision is not None and target_recall is not None:
        raise Error("give `target_precision` or `target_recall`, not both")
    reading, choices = separated(options)
    data = labelled_pairs(pairs, second, labels, groups, reading)
    if not verbose:
        choices["language"] = choices.get("language") or data.language()
    shares = {"target_precision": target_precision, "target_recall": target_recall, "cascade": cascade}
    training: dict[str, object] = {name: share(name, value) for name, value in shares.items()}
    training |= {"preset": preset, "seed": seed, "verbose": bool(verbose), "choices": choices}
    training["ordered"] = ordered
    training["labels"] = labelling(positive, cutoff, label_map, task)
    return Model(_native.Model.train(data, to_json(training)))


def load(path: FilePath, **options: Unpack[Resources]) -> Model:
    """Opens a saved model, or with a `language` the ready-made "fast".

    `language` insists on the model's language, and the others say where its resources are now.
    """
    model = saved(path, resources(options))
    if model is not None:
        return model
    language = options.get("language")
    if language is None:
        raise Error(f'there is a "{path}" model for each language; choose one with `language`, such as "en"')
    return bundled(language, True)


def saved(name: FilePath, choices: Mapping[str, object]) -> Model | None:
    """The model in the file `name`, or None if `name` stands for the built-in model."""
    native = _native.Model.open(name, to_json(choices))
    return None if native is None else Model(native)


@cache
def bundled(language: str, insists: bool) -> Model:
    return Model(_native.Model.built_in(language, insists))


def built_in(language: str) -> Model:
    """The ready-made model for "en" or "ru". Its labels are 1 and 0."""
    return bundled(language, False)


def choose(model: Model | FilePath | None, language: str | None, data: _native.Pairs) -> Model:
    """The user's model, or else the built-in one of `language`, or else of the language of `data`."""
    return own_model(model, language) or bundled(language or data.built_in_language(), language is not None)


def own_model(model: Model | FilePath | None, language: str | None) -> Model | None:
    """The user's own model, or None if the built-in one is meant."""
    if model is None:
        return None
    if not isinstance(model, Model):
        return saved(model, {"language": language})
    if language is not None:
        raise TypeError("a Model has its language already; to insist on it, give `language` to load()")
    return model


def compare(a: str, b: str, *, model: Model | FilePath | None = None, language: str | None = None) -> Explanation:
    """Whether two sentences say the same thing, and why. The default model is the built-in one of their language."""
    a, b = _one_pair(a, b)
    return choose(model, language, _native.Pairs([a], [b], [], [], {})).compare(a, b)


def predict(
    pairs: Any,
    second: Any = None,
    *,
    model: Model | FilePath | None = None,
    language: str | None = None,
    review: float | None = None,
    on_error: OnError = "stop",
    **reading: Unpack[Reading],
) -> pd.DataFrame:
    """`Model.predict`, by default with the built-in model of the pairs' language."""
    data = given(pairs, second, reading, skips=on_error == "skip")
    return choose(model, language, data.pairs)._predict(data, review, on_error)
