"""Text stays text in every format: as words, labels, file names and notes."""

import csv
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import polars as pl
import pytest
from helpers import DEPS, run
from markdown_it import MarkdownIt
from reporting import report, texts

from misparse import sample_data
from misparse.core.support.text import printable

AWKWARD = [r"S[dcl]\NP", "[/b]", "<b>", "</script>", "$x$", "5%", "a|b", "_a_", "&amp;", "{", "}"]
AWKWARD += ["a,b", "]", "=1+1", "\x1b[31m", "#1", "~^", "```", "*a*", "--", '"', r"\input{x}"]
AWKWARD += ["<img/src=x/onerror=document.title=1>", "Größe", "TGF-β"]
SHOWN = [printable(text) for text in AWKWARD]
NAME = "=<b>[x]$%|_&{,'\x1b"
NOTE = " ".join(["=cmd", *AWKWARD])

needs_latex = pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "pdftotext"]))
    or subprocess.run(["kpsewhich", "forest.sty", "tikz-dependency.sty", "lmodern.sty"]).returncode,
    reason="no pdflatex with forest and tikz-dependency",
)


@pytest.fixture
def files():
    """One sentence, in which each awkward word has itself for its gold tag and relation."""
    for path, wrong in (("gold.conllu", False), (f"{NAME}.conllu", True)):
        rows = [["1", "go", "_", "VERB", "_", "_", "0", "root", "_", "_"]]
        for number, text in enumerate(AWKWARD, 2):
            label = "dep" if wrong else text
            rows.append([str(number), text, "_", label, "_", "_", "1", label, "_", "_"])
        Path(path).write_text("".join("\t".join(row) + "\n" for row in rows) + "\n", "utf-8")
    paths = "gold.conllu", f"{NAME}.conllu"
    marked = run("review", "mark", *paths, "unsure", "--where", "word:5%", "--note", NOTE)
    assert marked.exit_code == 0
    return paths


@pytest.fixture
def trees():
    for path, label in (("gold.mrg", "{0}"), ("system.mrg", "X")):
        phrases = (f"({label} (NN {{0}}))".format(text) for text in AWKWARD)
        Path(path).write_text(f"(S {' '.join(phrases)})\n", "utf-8")
    return "gold.mrg", "system.mrg"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data.replace("\u200b", ""))  # which keeps #1 from being a link


def typeset(*fragments):
    """The text of the PDF, with only the packages that the fragments ask for."""
    wanted = {line for text in fragments for line in re.findall(r"% Needs (.*)", text)}
    preamble = [r"\documentclass{article}", r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
    lines = [*preamble, *sorted(wanted), r"\begin{document}", *fragments, r"\end{document}"]
    Path("paper.tex").write_text("\n".join(lines), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout[-1500:]
    return subprocess.check_output(["pdftotext", "-raw", "paper.pdf", "-"], encoding="utf-8")


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_documents(files, format):
    text = report(*files, "--by", "label", "--examples", 99, "--format", format)
    assert "\x1b" not in text
    page = Page(text if format == "html" else MarkdownIt("js-default", {"html": True}).render(text))
    assert not {"b", "img", "em", "s", *["a"] * (format != "html")} & set(page.tags)
    assert page.tags.count("script") == (format == "html")
    assert {*SHOWN, printable(NAME), printable(NOTE)} <= set(page.texts)


@pytest.mark.parametrize("suffix", ["jsonl", "json", "parquet"])
def test_data_is_exact(files, suffix):
    report(*files, "-o", path := f"r.{suffix}")
    if suffix == "parquet":
        rows = pl.read_parquet(path)
    else:
        text = Path(path).read_text("utf-8")
        assert "\x1b" not in text
        rows = (
            pl.read_ndjson(path) if suffix == "jsonl" else pl.DataFrame(json.loads(text)["errors"])
        )
    assert set(rows["gold.word"]) == set(rows["gold.label"]) == set(AWKWARD)
    assert set(rows["name"]) == {files[1]} and NOTE in rows["note"]


def test_no_cell_of_a_spreadsheet_is_a_formula(files):
    rows = list(csv.DictReader(report(*files, "--format", "csv").split("\n")))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert {row["gold.word"].removeprefix("'") for row in rows} == set(SHOWN)
    assert f"'{printable(NOTE)}" in {row["note"] for row in rows}


def test_svg(files, trees):
    for pair in (files, trees):
        found = texts(report(*pair, "--sentence", 1))
        assert all(found.count(text) >= 2 for text in SHOWN)
        assert {f"{text} ✓" for text in SHOWN if not re.search("[-=]", text)} <= set(found)


@needs_latex
def test_latex(files, trees):
    printed = {"\x1b[31m": "U+001B[31m", "```": "“‘"}
    for options in (
        [*files, "--by", "label"],
        [*files, "--sentence", 1],
        [*trees, "--sentence", 1],
    ):
        text = typeset(report(*options, "--format", "latex")).replace(" ", "")
        assert [w for w in AWKWARD if printed.get(w, w) not in text] == []
    notes = typeset(report(files[0], "--format", "latex"))
    assert r"\input{x}" in notes and "=cmd" in notes


@needs_latex
def test_tables_and_figures_compile_together():
    fragments = [report(*DEPS, "--by", "label", "--format", "latex")]
    fragments += [run("suspects", *DEPS, "--format", "latex").stdout]
    for files in map(sample_data.paths, sample_data.DEMOS):
        error = json.loads(run("errors", *files[:2], "--format", "json").stdout)[0]
        figure = report(*files, "--error", error["id"], "--format", "latex")
        fragments.append(f"\\begin{{figure}}\n{figure}\\caption{{{error['id']}}}\\end{{figure}}")
    text = typeset(*fragments)
    assert all(
        part in text for part in ("89.40", "parser-b against parser-a", "widow", "Figure 12")
    )


def test_latex_says_what_other_scripts_need():
    def needs(word):
        Path("gold.mrg").write_text(f"(S (NN {word}))", "utf-8")
        text = report("gold.mrg", "--sentence", 1, "--format", "latex")
        return set(re.findall("ctex|fontspec|fontenc", text))

    assert [needs(word) for word in ("a", "α", "żą", "汉语", "λόγος", "мир")] == [
        *(set(), set(), {"fontenc"}, {"ctex"}, {"fontspec"}, {"fontspec"})
    ]


@pytest.fixture(scope="module")
def chromium():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("no Chromium")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def visit(chromium, *arguments):
    """Opens a report, which must ask for nothing but itself and cause no complaint."""
    report(*arguments, "-o", "report.html")
    chromium.get("about:blank")
    chromium.get_log("performance")
    chromium.get(address := Path("report.html").resolve().as_uri())
    events = (json.loads(entry["message"])["message"] for entry in chromium.get_log("performance"))
    asked = {e["params"]["request"]["url"] for e in events if e["method"].endswith("WillBeSent")}
    assert asked - {"data:,"} == {address}
    assert chromium.get_log("browser") == []


def test_hostile_text_is_inert_in_a_browser(chromium, files):
    visit(chromium, *files, "--examples", 99)
    assert chromium.title == f"{printable(NAME)} against gold.conllu"
    assert not chromium.find_elements("css selector", "b, img, script ~ script")
    words = chromium.execute_script(
        "return [...document.querySelectorAll('svg text')].map(node => node.textContent)"
    )
    assert set(SHOWN) <= set(words)
    assert printable(NOTE) in chromium.find_element("id", "verdicts").text


def test_the_filter_and_the_theme_work_from_the_keyboard(chromium):
    def shown():
        groups = chromium.find_elements("class name", "examples")
        return [
            (group.get_attribute("data-system"), group.get_attribute("data-class"))
            for group in groups
            if group.is_displayed()
        ]

    def background():
        return chromium.find_element("tag name", "body").value_of_css_property("background-color")

    visit(chromium, *DEPS)
    assert len(shown()) > 20
    chromium.find_element("name", "class").send_keys("coord")
    assert shown() == [("1", "coordination"), ("2", "coordination")]
    assert chromium.find_element("tag name", "output").text == "4 shown"
    chromium.find_elements("link text", "mistagged-verb")[1].send_keys("\n")
    assert shown() == [("2", "mistagged-verb")]
    light = background()
    chromium.find_element("id", "theme").send_keys("\n")
    assert background() != light
