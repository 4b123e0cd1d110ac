"""`misparse report`, and the same from Python."""

import csv
import json
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest
from helpers import DEPS, TREES, run
from markdown_it import MarkdownIt
from reporting import report

from misparse import MisparseError, evaluate, sample_data
from misparse.core.analysis.settings import Settings
from misparse.core.render.report.contents import Report
from misparse.core.render.report.export import table_text, write_report, write_table
from misparse.core.render.report.stamp import Stamp, arguments_for, quote
from misparse.core.review.study import ReviewedStudy

SUFFIXES = ["html", "md", "tex", "csv", "jsonl", "json", "parquet"]


def stamp_of(path):
    """The signature and the command, as a reader of each format would find them."""
    if path.endswith("parquet"):
        found = pl.read_parquet_metadata(path)
        return found["signature"], found["command"]
    text = Path(path).read_text("utf-8")
    if path.endswith(("csv", "jsonl", "json")):
        first = text if path.endswith("json") else text.split("\n")[0]
        row = next(csv.DictReader(text.split("\n"))) if path.endswith("csv") else json.loads(first)
        return row["signature"], row["command"]
    text = text.replace("&#39;", "'").replace("&gt;", ">")
    signature = re.search(r"misparse:[^\s<`]+", text)[0]
    return signature, re.search(r"misparse (report|score|compare|suspects) [^<\n]+", text)[0]


def markdown_tables(text):
    tables = []
    for token, inner in zip(tokens := MarkdownIt("js-default").parse(text), tokens[1:]):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif token.type in ("th_open", "td_open"):
            tables[-1][-1].append("".join(part.content for part in inner.children))
    return tables


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_command_in_a_report_makes_it_again(suffix):
    shutil.copy(DEPS[1], "-a b.conllu")
    path = f"my report.{suffix}"
    options = ["--official", "--where", "-class:tag len>5", "-o", path]
    report(*options, "--", DEPS[0], "-a b.conllu", f"new={DEPS[2]}")
    first, (signature, command) = Path(path).read_bytes(), stamp_of(path)
    assert signature.startswith(evaluate(*DEPS[:2], official=True).score.signature)
    Path(path).unlink()
    assert run(*shlex.split(command)[1:]).exit_code == 0
    assert Path(path).read_bytes() == first


def test_the_command_has_every_setting_that_matters():
    @dataclass(frozen=True)
    class More(Settings):
        jobs: int | None = None
        new_option: str | None = None

    study = ReviewedStudy("g", ["s"], More(official=True, encoding="gbk", jobs=2, new_option="a b"))
    arguments = arguments_for(study, ["review", "list", "--where", "x"], "out.txt", "tex")
    assert Stamp.of(None, arguments).command == (
        "misparse review list g s --where x --official --encoding gbk --new-option 'a b' "
        "--format latex -o out.txt"
    )


@pytest.mark.skipif(not shutil.which("bash"), reason="no bash")
@pytest.mark.parametrize("word", ["a b", "$HOME `x`", "it's", "a\n\\'\x1b7", "汉\u202e", ""])
def test_a_shell_reads_each_argument_back(word):
    assert quote(word).isprintable()
    printed = subprocess.run(["bash", "-c", f"printf %s {quote(word)}"], capture_output=True)
    assert printed.stdout.decode() == word


def test_markdown_has_the_scores_classes_and_comparison():
    scores, coverage, classes, _, comparison, by_len, _ = markdown_tables(
        report(*DEPS, "--by", "len")
    )
    first, second = (evaluate(DEPS[0], system) for system in DEPS[1:])
    assert ["LAS", f"{first.score.main.f1:.2f}", f"{second.score.main.f1:.2f}"] in scores
    assert coverage[1] == ["parser-a", "44", "44", "0", "0", "0"]
    assert [(row[0], int(row[1])) for row in classes[1:]] == [
        (total.class_, total.errors) for total in first.errors.by_class()
    ]
    overall = json.loads(run("compare", *DEPS, "--format", "json").stdout)["differences"][0]
    row = dict(zip(*comparison[:2]))
    for name in ("fixed", "new", "low", "high", "p"):
        assert float(row[name]) == pytest.approx(overall[name], abs=0.005)
    assert [row[0] for row in by_len] == ["len", "1..10", "11..20"]


def test_examples_are_capped_and_spread_through_the_class():
    ids = [error.id for error in evaluate(*DEPS[:2]).where("class:pp-attachment")]

    def drawn(most):
        text = report(*DEPS[:2], "--where", "class:pp-attachment", "--examples", most)
        return re.findall(r"error `(.*?)`", text)

    assert len(ids) == 6
    assert (drawn(0), drawn(2), drawn(99)) == ([], ids[::3], ids)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "parquet"])
def test_data_has_a_row_for_each_error_that_matches_with_its_verdict(suffix):
    run("review", "mark", *TREES[:2], "unsure", "--where", "sentence:2", "--note", "hm")
    report(*TREES[:2], "--where", "class:pp-attachment", "-o", f"r.{suffix}")
    readers = {"csv": pl.read_csv, "jsonl": pl.read_ndjson, "parquet": pl.read_parquet}
    if suffix == "json":
        rows = json.loads(Path("r.json").read_text())["errors"]
    else:
        rows = readers[suffix](f"r.{suffix}").to_dicts()
    keys = ["id", "sentence", "class", "missing", "extra", "cost", "explanation"]
    expected = [error.to_dict() for error in evaluate(*TREES[:2]).where("class:pp-attachment")]
    assert [[row[key] for key in keys] for row in rows] == [[e[k] for k in keys] for e in expected]
    assert [(r["sentence"], r["verdict"], r["note"]) for r in rows if r["verdict"]] == [
        (2, "unsure", "hm")
    ]


def test_the_filter_narrows_the_verdicts_too():
    run("review", "mark", *DEPS[:2], "unsure", "--where", "class:np-head", "--note", "on a head")
    run(
        "review",
        "mark",
        *DEPS[:2],
        "guideline",
        "--where",
        "class:modifier-type",
        "--note",
        "on a label",
    )
    assert all(note in report(*DEPS[:2]) for note in ("on a head", "on a label"))
    for text in (
        report(*DEPS[:2], "--where", "class:np-head"),
        report(DEPS[0], "--where", "verdict:unsure"),
    ):
        assert "on a head" in text and "on a label" not in text


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("files", [DEPS[:1], DEPS[:1] * 2, DEPS[:1] * 3], ids=len)
def test_a_report_with_no_errors_in_it(files, suffix):
    report(*files, "-o", f"r.{suffix}")
    if suffix == "parquet":
        assert pl.read_parquet("r.parquet").is_empty()
    elif suffix in ("csv", "jsonl"):
        assert Path(f"r.{suffix}").read_text().count("\n") == (suffix == "csv")
    else:
        assert stamp_of(f"r.{suffix}")[1].startswith("misparse report")


@pytest.mark.parametrize("name", sample_data.DEMOS)
def test_every_demo_has_a_report(name):
    options = [x for k, v in sample_data.options(name).items() for x in (f"--{k}", v)]
    page = report(*sample_data.paths(name), *options, "--format", "html")
    gold, *systems = sample_data.paths(name)
    totals = [
        total
        for system in systems
        for total in json.loads(
            run("score", gold, system, *options, "--by", "class", "--format", "json").stdout
        )["systems"][0]["classes"]
    ]
    assert all(f'data-class="{total["class"]}"' in page for total in totals)
    drawn = sum(min(total["errors"], 20) for total in totals)
    assert page.count("<svg") == page.count("<article") == drawn > 0


@pytest.mark.parametrize("more", [[], ["--sentence", "1"]])
def test_nothing_is_written_over_an_input_or_by_halves(more):
    shutil.copy(TREES[0], "gold.tex")
    result = run("report", "gold.tex", TREES[1], "-o", "gold.tex", *more)
    assert result.exit_code == 2 and "will not write over" in result.stderr
    assert Path("gold.tex").read_bytes() == Path(TREES[0]).read_bytes()
    Path("old.tex").write_text("old")
    assert run("report", "gold.tex", "absent", "-o", "old.tex", *more).exit_code == 2
    assert run("report", *TREES, "--by", "nothing", "-o", "new.html").exit_code == 2
    assert {path.name for path in Path().iterdir()} == {"gold.tex", "old.tex"}
    assert Path("old.tex").read_text() == "old"


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["-o", "r.pdf"], ".html, .md, .tex"),
        (["-o", "r.svg"], "--error ID or --sentence N"),
        (["--sentence", "1", "-o", "r.csv"], ".svg or .tex"),
        (["--sentence", "45"], "up to 44"),
        (["--sentence", "0"], "no sentence 0"),
        (["--error", "1-00000"], "no error 1-00000"),
        (["--error", "x", "--sentence", "1"], "--error or --sentence"),
        (["--by", "len", "-o", "r.csv"], "misparse score"),
    ],
)
def test_a_mistake_gets_advice(options, advice):
    result = run("report", *DEPS[:2], *options)
    assert result.exit_code == 2 and advice in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("suffix", ["md", "tex", "html", "parquet"])
@pytest.mark.parametrize("command", ["score", "errors", "compare", "suspects"])
def test_other_commands_write_what_the_name_promises(command, suffix):
    path = f"out.{suffix}"
    assert run(command, *DEPS[: 2 + (command == "compare")], "-o", path).exit_code == 0
    assert stamp_of(path)[1].endswith(f"-o {path}")
    marker = {"md": b"| ---", "tex": rb"\toprule", "html": b"<table>", "parquet": b"PAR1"}[suffix]
    assert marker in Path(path).read_bytes()
    text = pl.read_parquet(path).write_json() if suffix == "parquet" else Path(path).read_text()
    expected = {"score": "89.4", "errors": "pp-attachment", "compare": "overall"}
    if command == "suspects":
        first = json.loads(run(command, *DEPS[:2], "--format", "json").stdout)[0]
        expected[command] = first["sent_id"]
    assert expected[command] in text


def test_score_gives_each_table_apart_and_a_figure_is_left_to_report():
    result = run("score", *DEPS[:2], "--by", "class", "--by", "len", "--format", "markdown")
    classes, lengths = markdown_tables(result.stdout)
    assert classes[0] == ["class", "errors", "items", "cost"] and lengths[0][0] == "len"
    result = run("errors", *DEPS[:2], "-o", "out.svg")
    assert result.exit_code == 2 and "misparse report" in result.stderr


def test_verdicts_are_exported_as_the_name_promises():
    run(
        "review",
        "mark",
        *DEPS[:2],
        "gold-wrong",
        "--where",
        "class:np-head",
        "--note",
        "a telling note",
    )
    for name, start in {"v.tex": "% Needs", "v.md": "- [ ]", "v.txt": '{"id"'}.items():
        run("review", "export", DEPS[0], "-o", name)
        text = Path(name).read_text("utf-8")
        assert text.startswith(start) and "a telling note" in text


def test_reports_and_tables_of_a_study():
    both = ReviewedStudy(DEPS[0], DEPS[1:], Settings())
    evaluation = both.evaluation(1)
    study = both.restricted_to([evaluation])
    write_report("r.csv", Report(study, "len>9"))
    assert list(pl.read_csv("r.csv")["id"]) == [error.id for error in evaluation.where("len>9")]
    assert DEPS[2] in stamp_of("r.csv")[1] and DEPS[1] not in stamp_of("r.csv")[1]
    slices, command = evaluation.by("len"), ["score", "--by", "len"]
    write_table("t.parquet", study, slices, command)
    assert pl.read_parquet("t.parquet").drop("signature", "command").equals(slices)
    records = [{"sentence": 1200, "n": 1200, "x": None}, {"sentence": 1, "n": -1, "x": 0.5}]
    assert markdown_tables(table_text("md", study, records, command)) == [
        [["sentence", "n", "x"], ["1200", "1,200", ""], ["1", "-1", "0.50"]]
    ]


def test_a_table_is_not_written_over_an_input():
    shutil.copy(DEPS[0], "gold.csv")
    with pytest.raises(MisparseError, match="will not write over"):
        write_table("gold.csv", ReviewedStudy("gold.csv", [], Settings()), [], ["sentences"])


def test_categorical_text_is_no_formula_in_a_spreadsheet():
    frame = pl.DataFrame({"word": ["=1+1"]}, {"word": pl.Categorical})
    text = table_text("csv", ReviewedStudy(DEPS[0], [], Settings()), frame, ["sentences"])
    assert text.splitlines()[1].startswith("'=1+1,")
