"""Times fine-tuning, and scoring with the result."""

from harness import SAMESAY, Bench, measure, report

SCORED = 300


def encoders(bench: Bench) -> None:
    model = bench.scratch / "tuned.model"
    cost = measure(SAMESAY, "train", bench.msrp, "--preset", "tuned", "-o", model, "--threads", 2, repeats=1)
    report("train the tuned preset on MSRP, two threads", cost.wall, "s")
    report("  peak memory", cost.megabytes, "MB")

    lines = bench.msrp.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    pairs = bench.write("scored.tsv", "".join(lines[: SCORED + 1]))
    ours = measure(SAMESAY, "predict", pairs, "--model", model, "--threads", 1, repeats=1).cpu
    peer = bench.peer("cross", pairs)
    theirs = peer["total_s"] * 1e3 / SCORED if peer else None
    report("score with it, one thread, whole process, a pair", ours * 1e3 / SCORED, "ms", theirs)
