"""Scores a Spark table of pairs. Every worker needs this package installed."""

import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import Unpack

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import BooleanType, DataType, DoubleType, LongType, StringType, StructField, StructType

from .. import _native, set_threads
from .._inputs import given
from .._model import Model, OnError, choose
from .._options import FilePath, Reading, to_json

#: The rows that the driver judges the language from.
SAMPLE = 1000
TYPES: dict[type, DataType] = {bool: BooleanType(), int: LongType(), float: DoubleType(), str: StringType()}


def predict(
    pairs: DataFrame,
    model: Model | FilePath | None = None,
    *,
    language: str | None = None,
    on_error: OnError = "stop",
    **columns: Unpack[Reading],
) -> DataFrame:
    """`pairs` with the columns of `Model.predict` after its own. The model travels with the job."""
    positions = _native.find_columns(pairs.columns, to_json(columns), False)
    rows = pairs.limit(SAMPLE).collect()
    sample = given([[row[at] for at in positions] for row in rows], skips=True)
    model = choose(model, language, sample.pairs)
    added = [name for name in model._predict(sample, None, "skip") if name != "error" or on_error == "skip"]

    types = {
        "predicted": TYPES[type(model.labels[0]) if model.labels else float],
        "stage": StringType(),
        "error": StringType(),
    }
    taken = {str(name).lower() for name in (*added, *pairs.columns)}
    kept = [StructField(_apart(field.name, added, taken), field.dataType) for field in pairs.schema]
    new = StructType([StructField(str(name), types.get(str(name), DoubleType())) for name in added])
    names, pickled = [field.name for field in (*kept, *new)], pickle.dumps(model)

    def score(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        task = TaskContext.get()
        set_threads(task.cpus() if task else 1)
        for batch in batches:
            data = given(batch.column(positions[0]), batch.column(positions[1]), skips=on_error == "skip")
            table = _loaded(pickled)._predict(data, None, on_error, is_part=True)
            answers = pa.RecordBatch.from_pandas(table, to_arrow_schema(new), preserve_index=False)
            yield pa.RecordBatch.from_arrays([*batch.columns, *answers.columns], names)

    # Spark looks its input up by name, which fails for a name with a dot.
    plain = pairs.toDF(*(f"c{at}" for at in range(len(kept))))
    return plain.mapInArrow(score, StructType([*kept, *new]))


def _apart(name: str, added: list[object], taken: set[str]) -> str:
    """An input column's name, changed as `samesay predict` changes it if an answer has it."""
    if name.lower() not in (str(other).lower() for other in added):
        return name
    while name.lower() in taken:
        name = f"input_{name}"
    return name


@lru_cache(maxsize=2)
def _loaded(pickled: bytes) -> Model:
    """Spark keeps a worker's process between tasks, so this opens the model once in each."""
    model: Model = pickle.loads(pickled)
    return model
