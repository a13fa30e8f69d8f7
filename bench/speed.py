"""Times the release binary, beside the Python stack where one is given."""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from encoders import encoders
from harness import ROOT, SAMESAY, Bench, figures, measure, report, rust_bench
from in_python import python, selector, spark
from mining import mining, mining_against, mining_at_scale, mining_russian
from models import models
from searches import SECOND_PAPER, selection, selection_three_classes
from trees import trees
from workloads import workloads

MSRP_PAIRS = 4076


def features(bench: Bench) -> None:
    command = (SAMESAY, "features", bench.msrp, "--set", "init,dep", "--synonyms", "--threads")
    one, two = (measure(*command, threads, repeats=9) for threads in (1, 2))
    peer = bench.peer("features", bench.msrp)
    per_pair = 1e6 / MSRP_PAIRS
    theirs = peer["total_s"] * per_pair if peer else None
    report("text to 136 features, whole process, a pair", one.cpu * per_pair, "µs", theirs)
    report("  gain from two threads", one.wall / two.wall, "x")


def second_paper(bench: Bench) -> None:
    sets = ",".join(SECOND_PAPER)
    for language, pairs in (("ru", bench.data / "paraphraser" / "paraphrases.xml"), ("en", bench.msrp)):
        cost = figures(rust_bench("stages"), pairs, language, sets)
        report(f"the second paper's six sets in {language}, once annotated, a pair", cost["measures"], "µs")
        report("  with annotation", cost["total"], "µs")


def experiments(bench: Bench) -> None:
    for name in ("quickstart", "msr", "mtc", "paraphraser"):
        config = ROOT / "configs" / f"{name}.toml"
        cost = measure(SAMESAY, "run", config, "--no-cache", "--out", bench.scratch, "--threads", 2, repeats=1)
        report(f"{config.name} on two threads", cost.wall, "s")
        report("  peak memory", cost.megabytes, "MB")


def main() -> None:
    every: list[Callable[[Bench], None]] = [features, selection, selection_three_classes, second_paper, trees, models]
    every += [experiments, encoders, mining, mining_russian, mining_against, mining_at_scale]
    every += [python, selector, spark, workloads]
    jobs = {job.__name__: job for job in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(jobs)}; all of them by default")
    parser.add_argument("--peer-python", type=Path, help="an interpreter that has the Python stack")
    parser.add_argument("--peer-script", type=Path, default=ROOT.parent / "shared" / "peers" / "baseline.py")
    arguments = parser.parse_args()
    if unknown := set(arguments.jobs) - set(jobs):
        parser.error(f"unknown jobs {', '.join(unknown)}; choose from {', '.join(jobs)}")
    if not (mirror := os.environ.get("SAMESAY_MIRROR")):
        parser.error("set SAMESAY_MIRROR to a folder that holds the corpora")
    if not arguments.peer_python:
        print("No --peer-python was given, so there are no ratios.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(mirror), Path(scratch), arguments.peer_python, arguments.peer_script)
        for name in arguments.jobs or jobs:
            jobs[name](bench)


if __name__ == "__main__":
    main()
