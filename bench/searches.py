"""The cost of one subset in a beam search. Run as a script, this is scikit-learn's side for three classes."""

import json
import re
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

from harness import SAMESAY, Bench, figures, measure, report

SECOND_PAPER = ["shallow", "pos", "semantic", "distrib", "cosine", "cosine_ext"]
PEER_SUBSETS = 60
CONFIG = """
name = "search"
data.corpus = "{corpus}"
compare.folds = 0

[[system]]
name = "search"
{system}
"""


def time_search(bench: Bench, work: str, config: str, peer: dict[str, float] | None) -> None:
    """The cost of a run with a beam search, less that of the same run without."""
    plain = bench.write("plain.toml", config)
    search = bench.write("search.toml", config + 'select = { search = "beam", width = 10, folds = 10 }')
    cpu, wall = {}, {}
    for threads in (1, 2):
        options = ("--no-cache", "--out", bench.scratch, "--threads", threads)
        without, whole = (measure(SAMESAY, "run", path, *options) for path in (plain, search))
        cpu[threads], wall[threads] = whole.cpu - without.cpu, whole.wall - without.wall
    subsets = json.loads((bench.scratch / "run.json").read_text())["subsets_scored"]
    report(work, cpu[1] * 1e6 / subsets, "µs", peer["ms_per_subset"] * 1e3 if peer else None)
    report("  gain from two threads", wall[1] / wall[2], "x")


def selection(bench: Bench) -> None:
    config = CONFIG.format(corpus="msrp", system='features = ["init", "dep"]\nsynonyms = true')
    time_search(bench, "one subset scored by 10-fold cross-validation", config, bench.peer("selection", bench.msrp))


def selection_three_classes(bench: Bench) -> None:
    """scikit-learn gets the same rows and columns."""
    peer = None
    if bench.peer_python:
        pairs = bench.data / "paraphraser" / "paraphrases.xml"
        command = [str(SAMESAY), "features", str(pairs), "--language", "ru", "--set", ",".join(SECOND_PAPER)]
        table = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        peer = figures(bench.peer_python, __file__, pairs, bench.write("features.csv", table))
    config = CONFIG.format(corpus="paraphraser", system=f"features = {json.dumps(SECOND_PAPER)}")
    time_search(bench, "one subset of three-class ParaPhraser, 10 folds", config, peer)


def scikit_learn_figures(pairs: str, table: str) -> dict[str, float]:
    """Random subsets of one to ten columns, on one thread, with scikit-learn's fastest solver at this size."""
    numpy, validation = import_module("numpy"), import_module("sklearn.model_selection")
    learner = import_module("sklearn.linear_model").LogisticRegression(solver="newton-cholesky")
    rows = numpy.loadtxt(table, delimiter=",", skiprows=1)
    labels = numpy.array(re.findall(r'name="class">(-?\d)', Path(pairs).read_text(encoding="utf-8")), int)
    rng = numpy.random.default_rng(0)
    subsets = [rng.choice(rows.shape[1], 1 + index % 10, replace=False) for index in range(PEER_SUBSETS)]
    with import_module("threadpoolctl").threadpool_limits(1):
        start = time.process_time()
        for columns in subsets:
            validation.cross_val_score(learner, rows[:, columns], labels, cv=10, scoring="f1_weighted")
        return {"ms_per_subset": 1000 * (time.process_time() - start) / PEER_SUBSETS}


if __name__ == "__main__":
    print(json.dumps(scikit_learn_figures(*sys.argv[1:])))
