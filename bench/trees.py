"""One boosted fit on a synthetic three-class matrix, beside LightGBM's. Run as a script, this is LightGBM's side."""

import json
import random
import sys
import time
from array import array
from importlib import import_module
from pathlib import Path

from harness import Bench, figures, measure, report, rust_bench

ROWS, HELD_OUT, COLUMNS, BINS = 6000, 2000, 80, 64


def write_matrix(path: Path, rows: int, seed: int) -> Path:
    """Each row is a label, then noisy views of four hidden causes: correlated, as similarity measures are."""
    rng, values = random.Random(seed), array("f")
    for _ in range(rows):
        causes = [rng.gauss(0, 1) for _ in range(4)]
        signal = causes[0] + causes[1] * causes[2] / 2 + rng.gauss(0, 0.5)
        values.append((signal > -0.5) + (signal > 0.7))
        values.extend(causes[column % 4] + rng.gauss(0, 0.3 + column / 40) for column in range(COLUMNS))
    path.write_bytes(values.tobytes())
    return path


def trees(bench: Bench) -> None:
    """Our time is the whole process's, with reading and predicting; LightGBM's is the fit's alone."""
    files = write_matrix(bench.scratch / "train.f32", ROWS, 0), write_matrix(bench.scratch / "test.f32", HELD_OUT, 1)
    command = (rust_bench("fit"), f'{{ kind = "gbt", bins = {BINS} }}', COLUMNS, *files)
    peer = figures(bench.peer_python, __file__, *files) if bench.peer_python else {}
    report(f"one boosted fit on {ROWS:,} x {COLUMNS}, one thread", measure(*command, repeats=5).cpu, "s", peer.get("s"))
    report("  held-out accuracy", 100 * figures(*command)["accuracy"], "%")
    if peer:
        report("  LightGBM's held-out accuracy", 100 * peer["accuracy"], "%")


def lightgbm_figures(*files: str) -> dict[str, float]:
    numpy, lightgbm = import_module("numpy"), import_module("lightgbm")
    train, test = (numpy.fromfile(file, numpy.float32).reshape(-1, COLUMNS + 1) for file in files)
    settings = {"objective": "multiclass", "num_class": 3, "learning_rate": 0.1, "max_depth": 3, "num_leaves": 8}
    settings |= {"max_bin": BINS, "min_data_in_leaf": 1, "num_threads": 1, "verbose": -1}
    seconds = []
    for _ in range(5):
        start = time.process_time()
        model = lightgbm.train(settings, lightgbm.Dataset(train[:, 1:].copy(), train[:, 0].copy()), 100)
        seconds.append(time.process_time() - start)
    return {"s": min(seconds), "accuracy": float((model.predict(test[:, 1:]).argmax(1) == test[:, 0]).mean())}


if __name__ == "__main__":
    print(json.dumps(lightgbm_figures(*sys.argv[1:])))
