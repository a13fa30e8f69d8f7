"""Times fine-tuning, and scoring with the result. Run as a script, this is PyTorch in bfloat16."""

import json
import sys
import time
from importlib import import_module
from pathlib import Path

from harness import SAMESAY, Bench, figures, measure, report

SCORED = 1000
BFLOAT16_SCORED = 100


def encoders(bench: Bench) -> None:
    model = bench.scratch / "tuned.model"
    cost = measure(SAMESAY, "train", bench.msrp, "--preset", "tuned", "-o", model, "--threads", 2, repeats=1)
    report("train the tuned preset on MSRP, two threads", cost.wall, "s")
    report("  peak memory", cost.megabytes, "MB")

    test = bench.msrp.with_name("msr_paraphrase_test.txt")
    for name, flags in (("integers", ()), ("floats", ("--f32",))):
        scores = figures(SAMESAY, "evaluate", test, "--model", model, "--format", "json", *flags)
        report(f"  test accuracy in {name}", scores["accuracy"], "%")

    lines = bench.msrp.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    pairs = bench.write("scored.tsv", "".join(lines[: SCORED + 1]))
    ours = measure(SAMESAY, "predict", pairs, "--model", model, "--threads", 1, repeats=2).cpu * 1e3 / SCORED
    peer = bench.peer("cross", pairs)
    report(
        "score with it, one thread, whole process, a pair", ours, "ms", peer["total_s"] * 1e3 / SCORED if peer else None
    )
    if bench.peer_python:
        report("  beside PyTorch in bfloat16", ours, "ms", figures(bench.peer_python, __file__, pairs)["ms"])


def bfloat16_figures(path: str) -> dict[str, float]:
    torch, transformers = import_module("torch"), import_module("sentence_transformers")
    torch.set_num_threads(1)
    lines = Path(path).read_text(encoding="utf-8").splitlines()[1 : BFLOAT16_SCORED + 1]
    model = transformers.CrossEncoder("cross-encoder/nli-MiniLM2-L6-H768", device="cpu").to(torch.bfloat16)
    start = time.process_time()
    model.predict([line.split("\t")[3:5] for line in lines])
    return {"ms": (time.process_time() - start) * 1e3 / len(lines)}


if __name__ == "__main__":
    print(json.dumps(bfloat16_figures(sys.argv[1])))
