"""Writes each experiment's table of claims, from its claims.toml and the tests in results/.

README.md in this folder states the rule. With --check, it writes nothing and fails if a table is out of date.
"""

import argparse
import csv
import re
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

EXPERIMENTS = Path(__file__).parent
RESULTS = EXPERIMENTS.parent / "results"
TABLE = re.compile(r"^\| Claim \| Verdict \|.*\n(?:\|.*\n)*", re.MULTILINE)
HEADER = (
    "| Claim | Verdict | Run | Gain in folds | Plain t | Corrected t | Gain on test set | McNemar | Bootstrap |\n"
    "|---|---|---|--:|--:|--:|--:|--:|--:|\n"
)


class Test(NamedTuple):
    """One test of two systems. The gain is the first system's."""

    gain: float
    p: float
    p_holm: float
    significant: bool


class Run(NamedTuple):
    """The tests of two systems in one folder of results. A test that the run did not make is None."""

    name: str
    folds: Test | None
    mcnemar: Test | None
    bootstrap: Test | None


def gain(row: dict[str, str]) -> float:
    if "only_a_right" in row:
        return float(row["only_a_right"]) - float(row["only_b_right"])
    return float(row.get("mean_difference") or row["difference"])


def read_test(path: Path, first: str, second: str) -> Test | None:
    if not path.exists():
        return None
    signs = {(first, second): 1, (second, first): -1}
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        if sign := signs.get((row["system_a"], row["system_b"])):
            return Test(sign * gain(row), float(row["p"]), float(row["p_holm"]), row["significant"] == "true")
    return None


def read_run(name: str, first: str, second: str) -> Run:
    tests = [read_test(RESULTS / name / f"{table}.csv", first, second) for table in ("ttests", "mcnemar", "bootstrap")]
    if not any(tests):
        sys.exit(f"results/{name} has no test of {first} against {second}")
    return Run(name, *tests)


def direction(test: Test | None) -> int:
    """1 if the test finds the first system better, -1 if it finds it worse, and otherwise 0."""
    if test is None or not test.significant:
        return 0
    return 1 if test.gain > 0 else -1


def verdict(runs: list[Run], *, claims_gain: bool) -> str:
    found = {direction(test) for run in runs for test in (run.folds, run.mcnemar, run.bootstrap)}
    confirmed = {direction(run.mcnemar) for run in runs if direction(run.mcnemar) == direction(run.bootstrap)}
    against = -1 if claims_gain else 1
    if against in confirmed:
        return "Does not hold"
    if against in found:
        return "Doubtful"
    if not claims_gain:
        return "Not refuted"
    if 1 in confirmed:
        return "Holds"
    return "Suggested" if 1 in found else "Not shown"


def format_p(p: float) -> str:
    if p < 0.001:
        return "<0.001"
    return f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def gain_cell(test: Test | None) -> str:
    return f"{test.gain:+.1f}".replace("-", "−") if test else ""


def holm_cell(test: Test | None) -> str:
    if test is None:
        return ""
    return f"**{format_p(test.p_holm)}**" if test.significant else format_p(test.p_holm)


def run_cells(run: Run) -> list[str]:
    return [
        f"[{run.name}](../../results/{run.name}/results.md)",
        gain_cell(run.folds),
        format_p(run.folds.p) if run.folds else "",
        holm_cell(run.folds),
        gain_cell(run.bootstrap),
        holm_cell(run.mcnemar),
        holm_cell(run.bootstrap),
    ]


def table(claims: Path) -> str:
    rows = []
    for claim in tomllib.loads(claims.read_text(encoding="utf-8"))["claim"]:
        runs = [read_run(name, *claim["systems"]) for name in claim["runs"]]
        rows.append([claim["says"], verdict(runs, claims_gain=claim.get("gain", True)), *run_cells(runs[0])])
        rows.extend(["", "", *run_cells(run)] for run in runs[1:])
    return HEADER + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    for claims in sorted(EXPERIMENTS.glob("*/claims.toml")):
        page = claims.with_name("README.md")
        old = page.read_text(encoding="utf-8")
        place = TABLE.search(old)
        if place is None:
            sys.exit(f"{page} has no table that starts with `| Claim | Verdict |`")
        new = old[: place.start()] + table(claims) + old[place.end() :]
        if not check:
            page.write_text(new, encoding="utf-8")
        elif new != old:
            sys.exit(f"{page} differs from results/: run `just claims`, then reread the text around the table")


if __name__ == "__main__":
    main()
