"""Every job through every interface, in both languages, on kinds of text that nothing was tuned on."""

import random
import sys
from collections.abc import Callable
from itertools import product
from pathlib import Path

from harness import SAMESAY, Bench, Cost, measure, rust_bench

#: Words in a text, and a usual number of pairs.
KINDS = {"news": (20, 2000), "questions": (4, 2000), "paragraphs": (300, 100), "repetition": (300, 100)}
TINY = 40
CALLS = {
    "features": "samesay.features(path, sets='init,dep', language=language)",
    "predict": "samesay.predict(path, language=language)",
    "train": "samesay.train(path, language=language)",
    "mine": "samesay.mine(open(path, encoding='utf-8').read().splitlines(), language=language)",
}


def news_words(bench: Bench, language: str) -> list[str]:
    path = next((bench.data / "news-ntrex").glob({"en": "*eng*", "ru": "*rus*"}[language]))
    return path.read_text(encoding="utf-8-sig").replace('"', "").split()


def write_files(bench: Bench, words: list[str], kind: str, count: int) -> dict[str, Path]:
    """Stretches of news, each beside a copy with a tenth or a half of its words replaced."""
    chance, length, rows = random.Random(count), KINDS[kind][0], []
    for row in range(count):
        start = chance.randrange(len(words) - length)
        text = words[start : start + 3] * (length // 3) if kind == "repetition" else words[start : start + length]
        other = [chance.choice(words) if chance.random() < (0.5, 0.1)[row % 2] else word for word in text]
        rows.append([" ".join(one) + "?" * (kind == "questions") for one in (text, other)] + [str(row % 2)])
    pairs = bench.write("pairs.tsv", "text_a\ttext_b\tlabel\n" + "".join("\t".join(row) + "\n" for row in rows))
    lines = bench.write("lines.txt", "".join(f"{a}\n{b}\n" for a, b, _ in rows))
    return {"features": pairs, "predict": pairs, "train": pairs, "mine": lines, "annotate": lines, "run": pairs}


def command_line(bench: Bench, job: str, path: Path, language: str) -> list[object]:
    if job == "run":
        path = bench.write(
            "run.toml", f'name = "run"\ndata.train = "{path.name}"\n[[system]]\nname = "fast"\npreset = "fast"\n'
        )
    flags: dict[str, list[object]] = {
        "features": ["--set", "init,dep"],
        "train": ["-o", bench.scratch / "model"],
        "run": ["--no-cache", "--out", bench.scratch / "run", "--override", "compare.folds=3"],
    }
    return [SAMESAY, job, path, "--language", language, *flags.get(job, [])]


def rust(bench: Bench, job: str, path: Path, language: str) -> list[object]:
    return [rust_bench("job"), job, path, language]


def python(bench: Bench, job: str, path: Path, language: str) -> list[object]:
    return [sys.executable, "-c", f"import sys, samesay; _, path, language = sys.argv; {CALLS[job]}", path, language]


def workloads(bench: Bench) -> None:
    """Prints a Markdown table: seconds at a tiny, a usual and a tenfold size, and megabytes at the last."""
    interfaces: list[Callable[[Bench, str, Path, str], list[object]]] = [command_line, rust, python]
    print("| Job | Text | Command | MB | Rust | MB | Python | MB |\n|---|---|" + "---:|" * 6)
    for job, language, kind in product([*CALLS, "annotate", "run"], ("en", "ru"), KINDS):
        words, costs = news_words(bench, language), list[list[Cost]]([[], [], []])
        for count in (TINY, KINDS[kind][1], 10 * KINDS[kind][1]):
            path = write_files(bench, words, kind, count)[job]
            for interface, own in zip(interfaces if job in CALLS else interfaces[:1], costs, strict=False):
                own.append(measure(*interface(bench, job, path, language), repeats=1))
        cells = (
            f"{' / '.join(f'{cost.wall:.2f}' for cost in own)} | {own[-1].megabytes:.0f}" if own else "|"
            for own in costs
        )
        print(f"| {job} | {language} {kind} | {' | '.join(cells)} |", flush=True)
