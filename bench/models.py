"""Times training, predicting and comparing."""

import random
from pathlib import Path

from harness import SAMESAY, Bench, measure, report


def shuffled_pairs(bench: Bench, count: int) -> Path:
    """MSRP's pairs over and over, each time with one word of each sentence replaced, so that nearly all differ."""
    rows = [line.split("\t")[3:5] for line in bench.msrp.read_text(encoding="utf-8-sig").splitlines()[1:]]
    pairs = [[text.replace('"', "").split() for text in row] for row in rows]
    words, chance = sorted({word for pair in pairs for text in pair for word in text}), random.Random(1)

    def altered(text: list[str]) -> str:
        at = chance.randrange(len(text))
        return " ".join([*text[:at], chance.choice(words), *text[at + 1 :]])

    path = bench.scratch / f"pairs-{count}.tsv"
    with path.open("w", encoding="utf-8") as file:
        file.write("text_a\ttext_b\n")
        file.writelines("\t".join(map(altered, pairs[row % len(pairs)])) + "\n" for row in range(count))
    return path


def models(bench: Bench) -> None:
    model = bench.scratch / "msrp.model"
    report("train on MSRP, two threads", measure(SAMESAY, "train", bench.msrp, "-o", model, "--threads", 2).wall, "s")
    pair = ("The firm bought a warehouse.", "The company purchased a warehouse.")
    report("compare, start-up included", measure(SAMESAY, "compare", *pair, "--model", model).wall * 1e3, "ms")

    words = bench.msrp.read_text(encoding="utf-8-sig").replace('"', "").split()[100:]
    long = bench.write("long.tsv", f"text_a\ttext_b\n{' '.join(words[:2000])}\t{' '.join(words[5000:6000])}\n")
    report("predict 2,000 words against 1,000", measure(SAMESAY, "predict", long, "--model", model).wall * 1e3, "ms")

    pairs = shuffled_pairs(bench, 20_000)
    preset = measure(SAMESAY, "predict", pairs, "--model", model, "--threads", 1)
    paper = measure(SAMESAY, "features", pairs, "--set", "init,dep", "--synonyms", "--threads", 1)
    report("speed of the fast preset over that of the 136 features", paper.cpu / preset.cpu, "x")

    for count in (10_000, 1_000_000):
        cost = measure(SAMESAY, "predict", shuffled_pairs(bench, count), "--model", model, "--threads", 2, repeats=1)
        report(f"predict {count:,} pairs, CPU time a pair", cost.cpu * 1e6 / count, "µs")
        report("  peak memory", cost.megabytes, "MB")
