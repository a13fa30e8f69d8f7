"""The default English transformers give what PyTorch gives. Downloads about 420 MB."""

import csv
import subprocess
from pathlib import Path

import pytest

SAMESAY = Path(__file__).resolve().parents[2] / "target" / "release" / "samesay"
PAIRS = "text_a\ttext_b\nThe firm bought a warehouse.\tThe company purchased a large warehouse near the port.\n"
# From the transformers library in float32.
PYTORCH = {
    "embed.cosine": 0.771749,
    "nli.entailment.min": 0.005352,
    "nli.entailment.max": 0.994506,
    "nli.contradiction.min": 0.000930,
    "nli.contradiction.max": 0.000949,
}


@pytest.mark.parametrize(("flags", "tolerance"), [(["--f32"], 1e-5), ([], 0.02)])
def test_outputs_match_pytorchs(flags, tolerance):
    command = [SAMESAY, "features", "-", "--set", "embed,nli", "--language", "en", *flags]
    output = subprocess.run(command, input=PAIRS, stdout=subprocess.PIPE, text=True, check=True).stdout
    (row,) = csv.DictReader(output.splitlines())
    assert {name: float(row[name]) for name in PYTORCH} == pytest.approx(PYTORCH, abs=tolerance)
