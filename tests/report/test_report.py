"""A run's report in a real browser, and its tables in pdflatex.

Needs pytest and playwright, chromium and pdflatex on PATH, and the binary that SAMESAY names.
"""

import csv
import json
import os
import random
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
MARKUP = "</script><!--<script><img src=x onerror=alert(1)>"
SYSTEMS = ["<img src=x> \"один\" & 'два'", "Ёж 5%|\\ ±× [_]{#}$^~ 中"]
LABELS = ["<b>близко</b>", "разное", "то же"]
WORDS = "кошка собака город река утром вечером видит ищет большой старый дом лес мост поезд школа ёлка"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def tool(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH"
    return path


def run(config, out):
    binary = os.environ.get("SAMESAY", ROOT / "target/release/samesay")
    subprocess.run([binary, "run", config, "--out", out], check=True)
    return out


def run_russian(folder, systems):
    """Labels have nothing to do with the texts, so there are many errors to list."""
    rng = random.Random(1)
    for part in ["train", "test"]:
        with open(folder / f"{part}.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["id", "text_a", "text_b", "label"])
            for n in range(90):
                a, b = (" ".join(rng.sample(WORDS.split(), 6)) for _ in range(2))
                writer.writerow([f"{part}-{n}", f"{a} {MARKUP}" if n % 2 else a, b, LABELS[n % 3]])
    config = 'name = "russian"\nseed = 1\n[data]\ntrain = "train.csv"\ntest = "test.csv"\nlanguage = "ru"\n'
    config += "[compare]\nfolds = 3\n"
    for n, name in enumerate(systems):
        config += f'[[system]]\nname = {json.dumps(name)}\nfeatures = ["init"]\nlearner = "maxent"\n'
        config += 'only = ["tokens.levenshtein"]\n' if n else ""
    (folder / "config.toml").write_text(config, encoding="utf-8")
    return run(folder / "config.toml", folder / "out")


@pytest.fixture(scope="session")
def quickstart(tmp_path_factory):
    return run(ROOT / "configs/quickstart.toml", tmp_path_factory.mktemp("quickstart") / "out")


@pytest.fixture(scope="session")
def russian(tmp_path_factory):
    return run_russian(tmp_path_factory.mktemp("russian"), SYSTEMS)


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """Its 21 systems make 210 comparisons."""
    return run_russian(tmp_path_factory.mktemp("crowded"), [f"Система {n}" for n in range(21)])


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=tool("chromium"), args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a run's report. The test fails if the page logs anything or asks for anything else."""
    page = browser.new_page()
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def open_report(out):
        page.goto((out / "report.html").as_uri())
        return page

    yield open_report
    assert problems == []
    assert requests == [page.url]
    page.close()


def matches(page):
    count = page.inner_text("#count")
    return 0 if count == "No pair matches." else int(count.split(" of ")[1])


def test_quickstart_shows_every_part(visit, quickstart):
    page = visit(quickstart)
    with open(quickstart / "results.csv", encoding="utf-8") as file:
        results = [row for row in csv.DictReader(file) if not row["system"].startswith("always-")]
    expect(page.locator(".scores tbody th")).to_have_text([row["system"] for row in results])
    expect(page.locator(".scores tbody th + td")).to_contain_text([row["accuracy"] for row in results])
    for part in ["#significance td.level", ".confusion", ".bars", "#tables summary", "#list .same"]:
        expect(page.locator(part).first).to_be_visible()
    for plot in ["Precision and recall", "Calibration", "Selection path"]:
        expect(page.get_by_role("img", name=plot)).to_be_visible()
    page.locator("#list [data-link]").first.hover()
    expect(page.locator(".partner")).to_have_count(2)


def test_errors_by_system_and_class_agree_with_the_confusion_matrices(visit, russian):
    page = visit(russian)
    for system in range(len(SYSTEMS)):
        page.select_option("#system", str(system))
        for truth in range(len(LABELS)):
            page.select_option("#truth", str(truth))
            row = page.locator(".confusion").nth(system).locator("tr").nth(truth + 1)
            counts = [int(count) for count in row.locator("td").all_inner_texts()]
            assert matches(page) == sum(counts) - counts[truth]


def test_search_disagreement_and_paging(visit, russian):
    page = visit(russian)
    in_all = matches(page)
    page.click("#next")
    expect(page.locator("#count")).to_have_text(f"21–40 of {in_all}")
    page.fill("#search", "ЁЛКА")
    assert 0 < matches(page) < in_all
    assert all("елка" in text.replace("ё", "е") for text in page.locator("#list li").all_inner_texts())
    page.fill("#search", "")
    page.check("#disagree")
    assert 0 < matches(page) < in_all
    assert all(entry.locator(".answers").count() == 2 for entry in page.locator("#list li").all())


def test_filter_by_phenomenon(visit, quickstart):
    page = visit(quickstart)
    in_all, counts = matches(page), []
    for name in page.locator("#phenomenon option").all_inner_texts()[1:]:
        page.select_option("#phenomenon", label=name)
        assert all(name in about for about in page.locator("#list .about").all_inner_texts())
        counts.append(matches(page))
    assert any(0 < count < in_all for count in counts)


def test_users_text_stays_text(visit, russian):
    page = visit(russian)
    expect(page.locator(".scores tbody th")).to_have_text(SYSTEMS)
    assert set(page.locator("#truth option").all_inner_texts()) == {"any", *LABELS}
    page.fill("#search", MARKUP)
    expect(page.locator("#list .text[lang=ru]").first).to_contain_text(MARKUP)
    expect(page.locator("img, th b")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)


def test_plots_are_small_well_formed_and_name_their_systems(russian):
    plots = list(russian.rglob("*.svg"))
    assert len(plots) >= 3
    for plot in plots:
        assert SYSTEMS[0] in ElementTree.parse(plot).getroot().itertext()
        assert plot.stat().st_size < 50_000


def test_many_systems_stay_within_the_window(visit, crowded):
    page = visit(crowded)
    expect(page.locator("#significance table").first.locator("td small")).to_have_count(21 * 20)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
@pytest.mark.parametrize("experiment", ["quickstart", "russian", "crowded"])
def test_latex_compiles_with_the_packages_that_it_names(request, experiment, columns, tmp_path):
    tables = shutil.copy(request.getfixturevalue(experiment) / "results.tex", tmp_path)
    packages = Path(tables).read_text(encoding="utf-8").splitlines()[0].removeprefix("% Needs ")
    paper = rf"\documentclass[{columns}]{{article}}{packages}\begin{{document}}\input{{results}}\end{{document}}"
    (tmp_path / "paper.tex").write_text(paper)
    command = [tool("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, check=False, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    assert "Float too large" not in done.stdout
    assert r"Overfull \vbox" not in done.stdout
