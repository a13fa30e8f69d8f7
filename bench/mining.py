"""Times `samesay mine`, and scores what it finds."""

import csv
import html
import random
import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from harness import SAMESAY, Bench, Cost, measure, report

Pairs = set[tuple[int, int]]
PLANTED = 1000


def translations(bench: Bench, part: str) -> list[list[str]]:
    """Each source sentence's distinct translations of five words or more."""
    groups = []
    for code in ("bn", "hi", "ur"):
        paths = [bench.data / "multiref-indian" / f"{code}-en" / f"{part}.{code}-en.en.{at}" for at in range(4)]
        for texts in zip(*(path.read_text(encoding="utf-8").split("\n") for path in paths), strict=True):
            groups.append(sorted({text.strip() for text in texts if len(text.split()) >= 5}))
    return [group for group in groups if group]


def pool(groups: list[list[str]]) -> tuple[list[str], Pairs]:
    """The distinct texts in random order, and the line numbers of those that share a group."""
    texts = sorted({text for group in groups for text in group})
    random.Random(1).shuffle(texts)
    line = {text: number for number, text in enumerate(texts, 1)}
    return texts, {pair for group in groups for pair in combinations(sorted({line[text] for text in group}), 2)}


def mine(bench: Bench, texts: list[str], *flags: object, threads: int = 2) -> tuple[Pairs, Cost]:
    source, found = bench.write("pool.txt", "\n".join(texts) + "\n"), bench.scratch / "found.csv"
    cost = measure(SAMESAY, "mine", source, "-o", found, "--threads", threads, *flags, repeats=1)
    with found.open(encoding="utf-8") as file:
        return {(int(row["line_a"]), int(row["line_b"])) for row in csv.DictReader(file)}, cost


def report_scores(name: str, found: Pairs, true: Pairs) -> None:
    right = len(found & true)
    report(f"{name}: F1", 200 * right / (len(found) + len(true)), "%")
    report("  precision", 100 * right / max(len(found), 1), "%")
    report("  recall", 100 * right / len(true), "%")


def mining(bench: Bench, part: str = "test") -> None:
    groups = translations(bench, part)
    texts, true = pool(groups)
    found, cost = mine(bench, texts, threads=1)
    report_scores(f"{len(texts):,} translations with {len(true):,} true pairs", found, true)
    report("  recall of the candidates", 100 * len(mine(bench, texts, "--threshold", 0)[0] & true) / len(true), "%")
    peer = bench.peer("mine", bench.scratch / "pool.txt")
    report("  CPU time, one thread, whole process", cost.cpu, "s", peer["total_s"] if peer else None)

    groups += translations(bench, "devtest") if part == "test" else []
    texts, _ = pool([group[: 2 if at % 100 == 0 else 1] for at, group in enumerate(groups)])
    sources = defaultdict(set)
    for at, group in enumerate(groups):
        for text in group:
            sources[text].add(at)
    for threshold in ((), ("--threshold", 0.98)):
        found, _ = mine(bench, texts, *threshold)
        false = sum(sources[texts[a - 1]].isdisjoint(sources[texts[b - 1]]) for a, b in found)
        report(
            f"false merges in {len(texts):,} lines with 1% duplicates {' '.join(map(str, threshold))}", false, "pairs"
        )


def graded(path: Path) -> list[tuple[str, str, str]]:
    """The gold set is not well-formed XML."""
    text = path.read_text(encoding="utf-8")
    values = (re.findall(f'name="{name}">(.*?)</value>', text, re.DOTALL) for name in ("text_1", "text_2", "class"))
    return [(html.unescape(a).strip(), html.unescape(b).strip(), grade) for a, b, grade in zip(*values, strict=True)]


def mining_russian(bench: Bench) -> None:
    """Precise paraphrases are true, loose ones are left out, and every other pair counts as false."""
    rows = graded(bench.data / "paraphraser" / "paraphrases_gold.xml")
    singles = [[text] for row in rows for text in row[:2]]
    texts, true = pool(singles + [[a, b] for a, b, grade in rows if grade == "1"])
    _, loose = pool(singles + [[a, b] for a, b, grade in rows if grade == "0"])
    report_scores(f"{len(texts):,} Russian headlines", mine(bench, texts)[0] - loose, true)


def synthetic(bench: Bench, count: int) -> list[str]:
    """Real sentences in which about half of the words are replaced by words drawn by their real frequency."""
    lines = bench.msrp.read_text(encoding="utf-8-sig").splitlines()[1:]
    real = [line.split("\t")[3].split() for line in lines] + [group[0].split() for group in translations(bench, "dev")]
    words, chance, texts = [word for text in real for word in text], random.Random(1), set[str]()
    while len(texts) < count:
        texts.add(" ".join(chance.choice(words) if chance.random() < 0.5 else word for word in chance.choice(real)))
    return sorted(texts)


def mining_at_scale(bench: Bench, counts: tuple[int, ...] = (100_000, 1_000_000)) -> None:
    planted = [group[:2] for group in translations(bench, "devtest") if len(group) > 1][:PLANTED]
    for count in (0, *counts):
        texts, true = pool(planted + [[text] for text in synthetic(bench, max(count - 2 * PLANTED, 0))])
        found, cost = mine(bench, texts)
        report(f"mine {len(texts):,} lines, synthetic but for {PLANTED:,} real pairs", cost.wall, "s")
        report("  CPU time", cost.cpu, "s")
        report("  peak memory", cost.megabytes, "MB")
        report("  real pairs found", 100 * len(found & true) / len(true), "%")


def mining_against(bench: Bench) -> None:
    texts, _ = pool([[text] for text in synthetic(bench, 301_000)])
    _, cost = mine(bench, texts[:1000], "--against", bench.write("known.txt", "\n".join(texts[1000:])))
    report("1,000 lines against 300,000 synthetic ones", cost.wall, "s")
    report("  CPU time", cost.cpu, "s")
