"""Times the Python package, which this interpreter must have, with mlxtend and Spark."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from harness import SAMESAY, Bench, measure, report
from models import shuffled_pairs

PAIRS = 100_000
SPARK_PAIRS = (20_000, 420_000)
SELECTED = 3


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def read_columns(bench: Bench, count: int) -> dict[str, list[str]]:
    rows = [line.split("\t") for line in shuffled_pairs(bench, count).read_text(encoding="utf-8").splitlines()[1:]]
    return {"text_a": [row[0] for row in rows], "text_b": [row[1] for row in rows]}


def python(bench: Bench) -> None:
    import pandas as pd

    import samesay

    samesay.set_threads(2)
    table, path = pd.DataFrame(read_columns(bench, PAIRS)), shuffled_pairs(bench, PAIRS)
    for job in (samesay.predict, samesay.features):
        ours = min(seconds(partial(job, table)) for _ in range(3))
        command = measure(SAMESAY, job.__name__, path, "--threads", 2).wall
        report(f"{job.__name__} on {PAIRS:,} pairs from pandas, two threads", PAIRS / ours, "pairs/s")
        report("  share of the command's throughput", 100 * command / ours, "%")
    pair, model = ("The firm bought a warehouse.", "The company purchased a warehouse."), samesay.built_in("en")
    report("one call of compare", 1e6 * median(seconds(lambda: samesay.compare(*pair)) for _ in range(999)), "µs")
    report("one call of predict", 1e6 * median(seconds(lambda: model.predict([pair])) for _ in range(999)), "µs")


def selector(bench: Bench) -> None:
    """The same search on the same matrix and folds, with scikit-learn's fastest solver at this size."""
    from mlxtend.feature_selection import SequentialFeatureSelector
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold
    from threadpoolctl import threadpool_limits

    import samesay
    from samesay.sklearn import BeamSearchSelector

    samesay.set_threads(1)
    X = samesay.features(bench.msrp, sets="init,dep", synonyms=True).to_numpy("float64")
    y, folds = (
        [int(line[0]) for line in bench.msrp.read_text(encoding="utf-8-sig").splitlines()[1:]],
        StratifiedKFold(10),
    )
    ours = BeamSearchSelector("maxent", width=1, cv=folds, scoring="f1", max_features=SELECTED, min_gain=0)
    theirs = SequentialFeatureSelector(LogisticRegression(solver="newton-cholesky"), SELECTED, scoring="f1", cv=folds)
    with threadpool_limits(1):
        own = min(seconds(lambda: ours.fit(X, y), time.process_time) for _ in range(3))
        peer = seconds(lambda: theirs.fit(X, y), time.process_time)
    report(f"hill-climbing to {SELECTED} of 136 columns, beside mlxtend", own, "s", peer)
    report("  columns that both chose", len(set(ours.path_[-1]["columns"]) & set(theirs.k_feature_idx_)), "")


def spark(bench: Bench) -> None:
    """Two sizes, so that the cost of starting Spark drops out."""
    import pandas as pd

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost", PYSPARK_PYTHON=sys.executable)
    walls = []
    for count in SPARK_PAIRS:
        (folder := bench.scratch / f"spark-{count}").mkdir()
        table = pd.DataFrame(read_columns(bench, count))
        for part in range(2):
            table[part::2].to_parquet(folder / f"{part}.parquet", index=False)
        job = (sys.executable, "-m", "samesay.spark", folder, folder.with_suffix(".out"))
        walls.append(measure(*job, "--master", "local-cluster[2,1,1024]", repeats=1).wall)
    rate = (SPARK_PAIRS[1] - SPARK_PAIRS[0]) / (walls[1] - walls[0])
    report("Spark, Parquet to Parquet, for each of two executors", rate / 2, "pairs/s")
    report("  starting and stopping", walls[0] - SPARK_PAIRS[0] / rate, "s")
