"""Shows how BASE's scores depend on what picks its threshold.

Takes MSRP's training file, which picks each threshold, then any other files to score. Needs `samesay` on the PATH.
"""

import csv
import subprocess
import sys
from typing import NamedTuple

PAPER_RECALL = 86.31


class Pair(NamedTuple):
    similarity: float
    is_paraphrase: bool


class Scores(NamedTuple):
    accuracy: float
    precision: float
    recall: float
    f1: float


def read(path: str) -> list[Pair]:
    features = subprocess.check_output(["samesay", "features", "--language", "en", path], text=True)
    similarities = [float(row["tokens.levenshtein"]) for row in csv.DictReader(features.splitlines())]
    with open(path, encoding="utf-8-sig") as file:
        labels = [row["Quality"] == "1" for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    return [Pair(*fields) for fields in zip(similarities, labels, strict=True)]


def score(pairs: list[Pair], threshold: float) -> Scores:
    accepted = [pair for pair in pairs if pair.similarity > threshold]
    found = sum(pair.is_paraphrase for pair in accepted)
    paraphrases = sum(pair.is_paraphrase for pair in pairs)
    errors = (len(accepted) - found) + (paraphrases - found)
    return Scores(
        accuracy=100 * (1 - errors / len(pairs)),
        precision=100 * found / max(len(accepted), 1),
        recall=100 * found / paraphrases,
        f1=200 * found / (len(accepted) + paraphrases),
    )


def main(paths: list[str]) -> None:
    training = read(paths[0])
    grid = {step / 1000: score(training, step / 1000) for step in range(-1000, 1001)}
    thresholds = {
        "F-measure": max(grid, key=lambda threshold: grid[threshold].f1),
        "accuracy": max(grid, key=lambda threshold: grid[threshold].accuracy),
        "the paper's recall": min(grid, key=lambda threshold: abs(grid[threshold].recall - PAPER_RECALL)),
    }
    print("pairs,picked_by,threshold", *Scores._fields, sep=",")
    for path in paths:
        pairs = read(path)
        for name, threshold in thresholds.items():
            print(path, name, threshold, *(f"{value:.2f}" for value in score(pairs, threshold)), sep=",")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
