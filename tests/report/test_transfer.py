"""A transfer's heat maps in a real browser. Needs what test_report.py needs."""

import csv
import json

import pytest
from playwright.sync_api import expect
from test_report import ROOT, run

CORPORA = ["<b>R&D", "a_name_that_is_far_too_long_for_its_column", "новости", "d"]
SYSTEM = "<img src=x> & co"


@pytest.fixture(scope="session")
def transfer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("transfer")
    train = json.dumps(str(ROOT / "crates/data-sample/train.tsv"))
    config = f'name = "transfer"\n[[system]]\nname = {json.dumps(SYSTEM)}\nfeatures = ["shallow"]\n'
    config += f"[transfer]\ntrain = {json.dumps([*CORPORA, CORPORA[:2]])}\ntest = {json.dumps(CORPORA)}\n"
    for n, name in enumerate(CORPORA):
        config += f"[corpora.{json.dumps(name)}]\ntrain = {train}\ntest_share = 0.{n + 2}\n"
    (folder / "config.toml").write_text(config, encoding="utf-8")
    return run(folder / "config.toml", folder / "out")


def test_the_heat_map_has_the_names_and_figures_of_the_table(visit, transfer):
    page = visit(transfer)
    with open(transfer / "transfer.csv", encoding="utf-8") as file:
        accuracies = [float(row["accuracy"]) for row in csv.DictReader(file)]
    heat = page.locator(".heat").first
    expect(page.locator("h3").first).to_have_text(SYSTEM)
    expect(heat.locator("th[scope=col]")).to_have_text(CORPORA)
    expect(heat.locator("th[scope=row]")).to_have_text([*CORPORA, "+".join(CORPORA[:2]), "always-positive"])
    shown = heat.locator("td").evaluate_all("cells => cells.map(cell => Number(cell.firstChild.data))")
    assert shown[: len(accuracies)] == pytest.approx(accuracies, abs=0.06)
    expect(heat.locator(".within")).to_have_count(len(CORPORA) + 2)
    expect(page.locator("img, th b")).to_have_count(0)


def test_four_test_sets_fit_a_phone(visit, transfer):
    page = visit(transfer)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    spills = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth + 1).length"
    assert page.locator(".scroll:has(.heat), .heat td, .heat th").evaluate_all(spills) == 0
