import csv
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import samesay

ROOT = Path(__file__).resolve().parents[2]
# Without it, one of the estimator checks is skipped. SciPy reads it on import.
os.environ["SCIPY_ARRAY_API"] = "1"


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ.update(SAMESAY_CACHE=str(tmp_path_factory.mktemp("cache")), SAMESAY_OFFLINE="1")


@pytest.fixture(scope="session")
def sample_file():
    return ROOT / "crates" / "data-sample" / "train.tsv"


@pytest.fixture(scope="session")
def sample(sample_file):
    """The bundled pairs, as `a`, `b` and `label`."""
    table = pd.read_csv(sample_file, sep="\t", quoting=csv.QUOTE_NONE)
    return table.rename(columns={"sentence1": "a", "sentence2": "b"})[["a", "b", "label"]]


@pytest.fixture(scope="session")
def model(sample):
    return samesay.train(sample)


@pytest.fixture(scope="session")
def command():
    """Runs the command that the wheel installed, and gives its output."""

    def run(*arguments, cwd=None):
        program = Path(sys.executable).with_name("samesay")
        return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True, cwd=cwd).stdout

    return run
