"""A run's report in a real browser, and its tables in pdflatex.

Needs pytest and playwright, chromium and pdflatex on PATH, and the binary that SAMESAY names.
"""

import csv
import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
MARKUP = "</script><!--<script><img src=x onerror=alert(1)>"
SYSTEMS = ["<img src=x> \"один\" & 'два'", "Ёж 5%|\\ ±× [_]{#}$^~ 中"]
LABELS = ["<b>близко</b>", "разное", "то же"]
WORDS = "кошка собака город река утром вечером видит ищет большой старый дом лес мост поезд школа ёлка"
TYPESET = "It’s  «слово» — за\u0301мок… всё"


def tool(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH"
    return path


def run(config, out, *overrides):
    binary = os.environ.get("SAMESAY", ROOT / "target/release/samesay")
    flags = [flag for override in overrides for flag in ["--override", override]]
    subprocess.run([binary, "run", config, "--out", out, *flags], check=True)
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
                writer.writerow(
                    [
                        f"{part}-{n}",
                        f"{a} {MARKUP}" if n % 2 else a,
                        f"{b} {TYPESET}" if n % 5 == 0 else b,
                        LABELS[n % 3],
                    ]
                )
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
def headline(tmp_path_factory):
    """The rows and quoted columns of the MSR table, on the sample, against the constant answer."""
    out = tmp_path_factory.mktemp("headline") / "out"
    quick = [
        "data.corpus=sample",
        "compare.folds=3",
        "system.5.select.max_features=2",
        "system.6.select.max_features=2",
    ]
    return run(ROOT / "configs/msr.toml", out, "compare.baseline=always-positive", *quick)


@pytest.fixture(scope="session")
def russian(tmp_path_factory):
    return run_russian(tmp_path_factory.mktemp("russian"), SYSTEMS)


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """Its 21 systems make 210 comparisons."""
    return run_russian(tmp_path_factory.mktemp("crowded"), [f"Система {n}" for n in range(21)])


def matches(page):
    count = page.inner_text("#count")
    return 0 if count == "No pair matches." else int(count.split(" of ")[1])


def read_table(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_quickstart_shows_every_part(visit, quickstart):
    page = visit(quickstart)
    results = read_table(quickstart / "results.csv")
    expect(page.locator(".scores tbody bdi")).to_have_text([row["system"] for row in results])
    expect(page.locator(".scores tbody th + td")).to_contain_text([row["accuracy"] for row in results])
    for part in ["#significance td.level", ".confusion", ".bars", "#tables summary", "#list .same"]:
        expect(page.locator(part).first).to_be_visible()
    for plot in ["Precision and recall", "Calibration", "Selection path"]:
        expect(page.get_by_role("img", name=plot)).to_be_visible()
    page.locator("#list [data-link]").first.hover()
    expect(page.locator(".partner")).to_have_count(2)


def test_the_trivial_baseline_competes_for_the_bold_score(visit, quickstart):
    rows = visit(quickstart).locator(".scores tbody tr")
    expect(rows.last.locator("bdi")).to_have_text("always-positive")
    expect(rows.locator("td[data-column=recall i] b")).to_have_text(["100.00"])
    expect(rows.last.locator("td[data-column=recall i] b")).to_be_visible()


def test_significance_cards_name_their_metric_their_pairs_and_who_is_left_out(visit, quickstart):
    folds, mcnemar, bootstrap = visit(quickstart).locator("#significance .card").all()
    expect(folds.locator(".subject")).to_contain_text(re.compile(r"accuracy over 10 grouped folds of the \d+ training"))
    expect(folds.locator(".absence")).to_contain_text(re.compile(r"DEP\+FHC, .*DEP\+FBS\. .*selected.*nested"))
    for card in [mcnemar, bootstrap]:
        expect(card.locator(".subject")).to_contain_text(re.compile(r"accuracy on the \d+ test pairs"))
        expect(card.locator("tbody tr")).to_have_count(6)
        expect(card.locator(".absence")).to_have_count(0)


def test_a_card_says_why_an_outside_baseline_leaves_it_empty(visit, russian, tmp_path):
    for part in ["train.csv", "test.csv"]:
        shutil.copy(russian.parent / part, tmp_path)
    answers = "".join(f"test-{n},{LABELS[1]}\n" for n in range(90))
    (tmp_path / "answers.csv").write_text(f"id,predicted\n{answers}", encoding="utf-8")
    config = (russian.parent / "config.toml").read_text(encoding="utf-8")
    config += '[[system]]\nname = "outside"\npredictions = "answers.csv"\n'
    (tmp_path / "config.toml").write_text(config, encoding="utf-8")
    page = visit(run(tmp_path / "config.toml", tmp_path / "out", "compare.baseline=outside", "data.id=id"))
    folds = page.locator("#significance .card").first
    expect(folds.locator(".absence")).to_contain_text(["outside. A system that is scored as it is", SYSTEMS[0]])
    expect(folds.locator("table")).to_have_count(0)


def test_a_baseline_is_the_one_column_of_each_card(visit, headline):
    page = visit(headline)
    expect(page.locator("#significance th[title]")).to_have_text(["always-positive"] * 3)
    leads = [f"{float(row['difference']):+.2f}".replace("-", "−") for row in read_table(headline / "bootstrap.csv")]
    expect(page.locator("#significance table").last.locator("td")).to_contain_text(leads)


def test_each_search_is_named_and_its_chosen_subset_is_ringed(visit, quickstart):
    page = visit(quickstart)
    sizes = {row["system"]: int(row["features"]) for row in read_table(quickstart / "results.csv")}
    for name, method in [("INIT+WN+DEP+FHC", "hill-climbing"), ("INIT+WN+DEP+FBS", "beam search of width 10")]:
        expect(page.locator(".scores th", has_text=name)).to_contain_text(method)
        line = page.get_by_role("img", name="Selection path").locator(".line", has_text=name)
        expect(line).to_contain_text(method)
        chosen = line.locator("circle:not(.ring)").nth(sizes[name] - 1)
        for coordinate in ["cx", "cy"]:
            expect(line.locator(".ring")).to_have_attribute(coordinate, chosen.get_attribute(coordinate))
    expect(page.locator("#tables details", has_text="Selected features")).to_contain_text("of the subset chosen")


def test_the_paraphrase_class_is_named(visit, quickstart):
    page = visit(quickstart)
    expect(page.locator("#results")).to_contain_text("the paraphrase class, 1.")
    expect(page.locator(".confusion").first.locator("th[scope]")).to_have_text(["0", "1 (paraphrase)"])
    expect(page.locator("#truth option")).to_have_text(["any", "0", "1 (paraphrase)"])


def test_errors_by_system_and_class_agree_with_the_confusion_matrices(visit, russian):
    page = visit(russian)
    for system in range(len(SYSTEMS)):
        page.select_option("#system", str(system))
        for truth in range(len(LABELS)):
            page.select_option("#truth", str(truth))
            row = page.locator(".confusion").nth(system).locator("tr").nth(truth + 1)
            counts = [int(count) for count in row.locator("td").all_inner_texts()]
            assert matches(page) == sum(counts) - counts[truth]
            for predicted, count in enumerate(counts):
                page.select_option("#predicted", str(predicted))
                assert matches(page) == (0 if predicted == truth else count)
            page.select_option("#predicted", "")


def test_the_list_agrees_with_the_filters_after_back(visit, russian):
    page = visit(russian)
    in_all = matches(page)
    page.select_option("#truth", "1")
    page.fill("#search", "кошка")
    filtered = page.inner_text("#count")
    assert 0 < matches(page) < in_all
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#search")).to_have_value("кошка")
    expect(page.locator("#truth")).to_have_value("1")
    expect(page.locator("#count")).to_have_text(filtered)


def test_a_pair_is_found_by_its_own_id_and_shown_as_written(visit, russian):
    page = visit(russian)
    pairs = {row["id"]: row for row in read_table(russian.parent / "test.csv")}
    page.fill("#search", "It’s")
    assert matches(page) > 0
    for entry in page.locator("#list li").all():
        own_id = entry.locator(".id").first.inner_text()
        assert entry.locator(".text").all_text_contents() == [pairs[own_id]["text_a"], pairs[own_id]["text_b"]]
        expect(entry.locator(".unmatched", has_text="за\u0301мок")).to_have_text("за\u0301мок")
    page.fill("#search", own_id)
    expect(page.locator("#list .id mark")).to_have_text([own_id])


@pytest.mark.parametrize(
    ("typed", "hit"),
    [
        ("It’s", "It’s"),
        ("it's", "It’s"),
        ("«слово»", "«слово»"),
        ('s "СЛОВ', "s  «слов"),
        ("- замок... все", "— за\u0301мок… всё"),
    ],
)
def test_a_search_finds_and_marks_text_however_it_is_typed(visit, russian, typed, hit):
    page = visit(russian)
    page.fill("#search", typed)
    assert matches(page) > 0
    for entry in page.locator("#list li").all():
        assert "".join(entry.locator("mark").all_text_contents()) == hit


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
    expect(page.locator(".scores tbody bdi")).to_have_text([*SYSTEMS, "majority"])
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


@pytest.mark.parametrize("width", [360, 700, 1280])
def test_plot_text_is_legible_and_inside_its_plot(visit, quickstart, width):
    page = visit(quickstart)
    page.set_viewport_size({"width": width, "height": 740})
    expect(page.locator("#curves svg:visible")).to_have_count(3)
    measure = """texts => texts.map(text => {
        const [box, plot] = [text, text.ownerSVGElement].map(node => node.getBoundingClientRect());
        const pixels = parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a;
        return [text.textContent, pixels, box.left >= plot.left && box.right <= plot.right];
    })"""
    texts = page.locator("#curves svg:visible text").evaluate_all(measure)
    assert texts and [text for text, pixels, is_inside in texts if pixels < 10.5 or not is_inside] == []


@pytest.mark.parametrize("experiment", ["quickstart", "headline", "russian", "crowded"])
def test_a_phone_shows_every_name_and_number_whole(visit, request, experiment):
    page = visit(request.getfixturevalue(experiment))
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    cut_off = "all => all.filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.textContent)"
    assert page.locator("html, .card, .scroll, tbody th, tbody td").evaluate_all(cut_off) == []
    heading = "cell => getComputedStyle(cell, '::before').content"
    assert page.locator(".scores td").first.evaluate(heading).lower() == '"accuracy"'


def typeset(out, columns, tmp_path):
    """Compiles a run's tables with the packages that their first line names, and returns the log."""
    tables = shutil.copy(out / "results.tex", tmp_path)
    packages = Path(tables).read_text(encoding="utf-8").splitlines()[0].removeprefix("% Needs ")
    paper = rf"\documentclass[{columns}]{{article}}{packages}\begin{{document}}\input{{results}}\end{{document}}"
    (tmp_path / "paper.tex").write_text(paper)
    command = [tool("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, check=False, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
@pytest.mark.parametrize("experiment", ["quickstart", "headline", "russian", "crowded"])
def test_latex_compiles_and_fits_its_pages(request, experiment, columns, tmp_path):
    log = typeset(request.getfixturevalue(experiment), columns, tmp_path)
    assert "Float too large" not in log
    assert r"Overfull \vbox" not in log


def test_the_headline_table_is_one_latex_table_with_its_quoted_columns(headline):
    tex = (headline / "results.tex").read_text(encoding="utf-8")
    table = tex[: tex.index(r"\caption[Results]")]
    assert table.count(r"\toprule") == 1 and table.count("Quoted") == 5
    assert "Results (continued)" not in tex
