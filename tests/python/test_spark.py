"""The Spark job, on two executors that are processes of their own."""

import os
import sys

import pandas as pd
import pyarrow as pa
import pytest
from pyspark.sql import SparkSession

import samesay.spark
from samesay.spark.__main__ import main

MASTER = "local-cluster[2,1,1024]"


@pytest.fixture(scope="module")
def spark():
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost", PYSPARK_PYTHON=sys.executable)
    options = {"spark.ui.enabled": False, "spark.sql.execution.arrow.maxRecordsPerBatch": 7}
    session = SparkSession.builder.master(MASTER).config(map=options).getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def pairs(tmp_path, sample):
    table = sample.assign(id=range(len(sample)), probability=0.5).rename(columns={"label": "gold.label"})
    (tmp_path / "pairs").mkdir()
    for part in range(8):
        table[part::8].to_parquet(tmp_path / "pairs" / f"{part}.parquet", index=False)
    return table


def test_each_worker_loads_the_model_once(spark, tmp_path, pairs):
    table = spark.read.parquet(str(tmp_path / "pairs")).repartition(16)
    scored = samesay.spark.predict(table).toPandas().sort_values("id")
    assert scored["probability"].tolist() == samesay.predict(pairs)["probability"].tolist()

    def report(batches):
        from samesay.spark import _loaded

        for _ in batches:
            yield pa.record_batch({"hits": [_loaded.cache_info().hits], "loads": [_loaded.cache_info().misses]})

    workers = table.select("id").mapInArrow(report, "hits long, loads long").toPandas()
    assert workers["loads"].max() == 1 and workers["hits"].max() > 10


def test_the_job_gives_the_output_of_one_process(spark, tmp_path, monkeypatch, model, pairs):
    model.save(tmp_path / "model")
    pairs.loc[len(pairs)] = {"a": "A text.", "b": None, "gold.label": 0, "id": len(pairs), "probability": 0.5}
    pairs[-1:].astype({"b": "string"}).to_parquet(tmp_path / "pairs" / "last.parquet", index=False)
    assert spark.sparkContext.defaultParallelism == 2
    monkeypatch.chdir(tmp_path)
    paths = [str(tmp_path / name) for name in ("pairs", "scored")]
    monkeypatch.setattr(sys, "argv", ["job", *paths, "--model", "model", "--on-error", "skip"])
    main()

    scored = pd.read_parquet(tmp_path / "scored").sort_values("id", ignore_index=True)
    expected = model.predict(pairs, on_error="skip")
    assert scored.columns.tolist() == ["a", "b", "gold.label", "id", "input_probability", *expected.columns]
    pd.testing.assert_frame_equal(scored[expected.columns].astype(expected.dtypes), expected, check_exact=True)
