"""Runs samesay and its peers as child processes, and reports what each cost."""

import json
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STOPWATCH = Path(__file__).with_name("stopwatch.py")
SAMESAY = ROOT / "target" / "release" / "samesay"


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


def measure(*command: object, repeats: int = 3) -> Cost:
    """The least of several runs, since noise only ever adds."""
    costs = []
    for _ in range(repeats):
        child = subprocess.run(
            [sys.executable, "-S", STOPWATCH, *map(str, command)], check=False, capture_output=True, text=True
        )
        if child.returncode:
            sys.exit(f"{command} failed:\n{child.stderr}")
        costs.append(Cost(*map(float, child.stdout.split())))
    return Cost(min(c.cpu for c in costs), min(c.wall for c in costs), min(c.megabytes for c in costs))


def figures(*command: object) -> dict[str, float]:
    """The JSON object that a command prints last."""
    output = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout
    return dict(json.loads(output[output.rfind("\n{") + 1 :]))


@cache
def rust_bench(name: str) -> str:
    """The executable of a cargo benchmark. They are built together with the command, to share its libraries."""
    packages = [f"--package={package}" for package in ("samesay", "samesay-cli", "samesay-engine", "samesay-learn")]
    build = ["cargo", "build", "--release", *packages, "--bench", name, "--message-format", "json"]
    output = subprocess.run(build, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout
    artifacts = map(json.loads, output.splitlines())
    return next(str(one["executable"]) for one in artifacts if one.get("target", {}).get("name") == name)


@dataclass(frozen=True)
class Bench:
    data: Path
    scratch: Path
    peer_python: Path | None
    peer_script: Path

    @property
    def msrp(self) -> Path:
        return self.data / "msrp" / "msr_paraphrase_train.txt"

    def peer(self, job: str, path: Path) -> dict[str, float] | None:
        return figures(self.peer_python, self.peer_script, job, path) if self.peer_python else None

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path


def report(work: str, ours: float, unit: str, peer: float | None = None) -> None:
    """Prints a cost, and how many times larger the peer's is."""
    beside = f"   peer {peer:,.2f} {unit}, {peer / ours:,.1f}x" if peer else ""
    print(f"{work:<62}{ours:>10,.2f} {unit}{beside}", flush=True)
