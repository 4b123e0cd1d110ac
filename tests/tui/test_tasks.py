"""Six things that people come to do, by real keys on a small terminal."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browsing import browsing
from helpers import DEPS, ROOT, TREES, conllu, git_apply, penn, run

from misparse import evaluate, sample_data
from misparse.tui.tabs.breakdown_tab import BreakdownTab
from misparse.tui.tabs.compare import CompareTab
from misparse.tui.tabs.deferred import DeferredTab
from misparse.tui.tabs.errors import ErrorsTab
from misparse.tui.tabs.overview import OverviewTab
from misparse.tui.tabs.review import ReviewTab

SMALL = (80, 24)
NOUN_TO_VERB = "class:pp-attachment gold.head.upos:NOUN system.head.upos:VERB len>25"


def with_pp(head, padding=0, adverb="advmod"):
    """ "Ada often saw men with hats", and then any number of further words."""
    relation = {3: "obl", 4: "nmod"}[head]
    words = f"Ada/PROPN/3/nsubj often/ADV/3/{adverb} saw/VERB/0/root men/NOUN/3/obj with/ADP/6/case"
    return f"{words} hats/NOUN/{head}/{relation}" + " again/ADV/3/advmod" * padding


def write(**files):
    for name, sentences in files.items():
        Path(name).write_text(conllu(*sentences))


@pytest.mark.parametrize("paths", [DEPS, TREES], ids=["dependencies", "trees"])
async def test_naming_the_three_costliest_classes_with_an_example_of_each(paths):
    analysis = evaluate(*paths[:2])
    async with browsing(*paths[:2], size=SMALL) as user:
        for total in analysis.errors.by_class()[:3]:
            await user.sees(total.class_[:14], f"{total.cost:.2f}")
            await user.press("c")
            example = analysis.where(f"class={total.class_}")[0]
            await user.sees(f"Sentence {example.sentence} · {total.class_}", "✗")


async def test_finding_pps_moved_from_noun_to_verb_in_long_sentences():
    write(
        gold=[with_pp(4), with_pp(3, 30), with_pp(4, 30), with_pp(4, 30)],
        system=[with_pp(3), with_pp(4, 30), with_pp(3, 30), with_pp(4, 30)],
    )
    async with browsing("gold", "system", size=SMALL) as user:
        await user.press("question_mark")
        await user.sees(*NOUN_TO_VERB.split())
        await user.press("escape", "slash", *"class:pp", "tab", *" gold.head.up", "tab", *"NOUN")
        await user.press(*" system.head.up", "tab", "V", "tab", *" len>25", "enter")
        await user.sees(f"/ {NOUN_TO_VERB}", "1 error in 1 sentence", "Sentence 3 ")


@pytest.mark.parametrize(("broken", "verdict"), [(25, "worse, not noise"), (2, "may be noise")])
async def test_finding_what_got_worse_and_whether_that_is_noise(broken, verdict):
    write(
        gold=[with_pp(4)] * 40,
        old=[with_pp(4)] * 37 + [with_pp(4, adverb="dep")] * 3,
        new=[with_pp(3)] * broken + [with_pp(4)] * (40 - broken),
    )
    async with browsing("gold", "old", "new", size=SMALL) as user:
        await user.press("7")
        await user.sees(f"Worst: pp-attachment 0 → {broken} errors")
        assert verdict in re.search("Worst.*", user.screen())[0]
        await user.press("c", "r", "r")
        await user.sees("/ change:new", f"{broken} errors in", "pp-attachment · new in new")


async def test_reviewing_thirty_suspects_quitting_coming_back_and_exporting_a_patch():
    def sentence(n, tag):
        return f"the/DET/2/det sail{n}/{tag}/3/nsubj tore/VERB/0/root"

    right = [sentence(n, "NOUN") for n in range(32) for _ in range(5)]
    write(gold=[sentence(n, "ADJ") for n in range(32)] + right)
    write(system=[sentence(n, "NOUN") for n in range(32)] + right)
    async with browsing("gold", "system", size=SMALL) as user:
        await user.press("5")
        await user.sees("1 of 32", "a accept")
        user.burst(*"axm" * 10, "a", "u")
        await user.sees("31 of 32", "10 flagged")
        left = re.search(r"Sentence \d+ · tag", user.screen())[0]
        await user.press("q")
    async with browsing("gold", "system", size=SMALL) as user:
        await user.sees("31 of 32", left, "▌")
        await user.press("e")
        await user.sees("10 corrections")
        await user.press("enter")
        await user.told("Wrote corrections.patch")
    git_apply("corrections.patch")
    patched = Path("gold").read_text()
    assert (
        patched.count("ADJ") == 22 and patched.replace("ADJ", "NOUN") == Path("system").read_text()
    )
    assert "30 verdicts" in run("review", "list", "gold").stdout


def eighty_words(formalism, high):
    """The PP is near the end, and the verb at the start."""
    if formalism == "arcs":
        words = ["saw/VERB/0/root", *(f"w{n}/ADV/1/advmod" for n in range(76)), "men/NOUN/1/obj"]
        return conllu(
            " ".join([*words, "with/ADP/80/case", f"hats/NOUN/{'1/obl' if high else '78/nmod'}"])
        )
    adverbs, pp = " ".join(f"[ADVP w{n}/RB]" for n in range(76)), "[PP with/IN [NP hats/NNS]]"
    rest = f"[NP men/NNS] {pp}" if high else f"[NP [NP men/NNS] {pp}]"
    return penn(f"[S [VP saw/VBD {adverbs} {rest}]]")


@pytest.mark.parametrize(("formalism", "mark"), [("arcs", "nmod✓"), ("trees", "NP✓")])
async def test_understanding_an_error_in_an_eighty_word_sentence(formalism, mark):
    Path("gold").write_text(eighty_words(formalism, False))
    Path("system").write_text(eighty_words(formalism, True))
    async with browsing("gold", "system", size=SMALL) as user:
        await user.sees('"with hats" attaches to "men"', '"saw"', "⟦with hats⟧", mark)
        assert "more" not in user.screen()
        await user.press("O")
        await user.sees("both" if formalism == "trees" else "nmod✓ gold", mark)
        await user.press("O", "w", "z")
        await user.sees(mark, "more ▲ b")
        await user.press(*"b" * 12)
        await user.sees("more ▼ Space")
        seen = user.screen()
        for _ in range(12):
            await user.press("space")
            seen += user.screen()
        assert all(f"w{n} " in seen.partition("⟦")[2] for n in range(76))


@pytest.mark.parametrize(("paths", "figure"), [(DEPS, "dependency"), (TREES, "forest")])
async def test_putting_a_figure_and_the_class_table_into_a_paper(paths, figure):
    async with browsing(*paths[:2], size=SMALL) as user:
        await user.press("c")
        await user.export("E", "error.tex")
        await user.press("2")
        await user.export("e", "tables.tex")
    drawn, tables = (Path(name).read_text("utf-8") for name in ("error.tex", "tables.tex"))
    assert f"\\begin{{{figure}}}" in drawn and "waxed" in drawn and "--error 2-" in drawn
    assert "\\begin{tabular}" in tables and "pp-attachment" in tables and "misparse:" in tables


def test_the_tutorial_says_what_the_demo_shows():
    tutorial, analysis = (ROOT / "docs/tutorial.md").read_text("utf-8"), evaluate(*DEPS[:2])
    costliest = [total.class_ for total in analysis.errors.by_class()[:3]]
    assert "`{}`, `{}` and `{}` lead".format(*costliest) in " ".join(tutorial.split())
    assert analysis.where(re.search("```query\n(.*)", tutorial)[1])


def markdown_tables(path):
    """Each table of a Markdown file, as a dict for each row."""
    tables = []
    for block in re.findall(r"(?m)(?:^\|.*\n)+", Path(path).read_text("utf-8")):
        header, _, *rows = (
            [re.sub(r"\\(.)|&#8203;", r"\1", cell.strip()) for cell in line[2:-2].split(" | ")]
            for line in block.splitlines()
        )
        tables.append([dict(zip(header, row, strict=True)) for row in rows])
    return tables


def assert_export_has_what_is_shown(path, tab, flagged):
    """`flagged` is the one verdict that has been given."""
    tables = markdown_tables(path)
    if isinstance(tab, CompareTab):
        scores = {cell for row in tables[0] for cell in row.values()}
        assert {f"{tab.context.study.evaluation(n).score.main.f1:.2f}" for n in (0, 1)} <= scores
        assert any("fixed" in table[0] for table in tables)
    elif isinstance(tab, ErrorsTab | OverviewTab):
        classes = next(table for table in tables if "items" in table[0])
        assert [(row["class"], row["errors"]) for row in classes] == [
            (total.class_, str(total.errors)) for total in tab.evaluation.errors.by_class()
        ]
        assert f"{tab.evaluation.score.main.f1:.2f}" in [row["F1"] for row in tables[0]]
        assert [row["verdict"] for row in tables[-1]] == ["gold-wrong"]
    elif isinstance(tab, ReviewTab):
        (task,) = re.findall(r"(?m)^- \[ \] .*", Path(path).read_text("utf-8"))
        assert f"⟦{flagged.verdict.anchor.words[flagged.subject.start]}" in task
    else:
        (rows,) = tables or [[]]
        shown_rows = tab.table if isinstance(tab, BreakdownTab) else tab.listed
        assert len(rows) == len(shown_rows)
        names = {"sentence", "value", "gold", "system", "rule", "decision"}
        compared = names.intersection(shown_rows.columns, *rows[:1])
        assert compared
        for name in compared:
            shown = ["" if value is None else str(value) for value in shown_rows[name]]
            assert [row[name] for row in rows] == shown


@pytest.mark.parametrize("name", sample_data.DEMOS)
async def test_every_tab_of_every_demo_draws_and_exports(name):
    files, settings = map(str, sample_data.paths(name)), sample_data.options(name)
    async with browsing(*files, size=SMALL, **settings) as user:
        await user.sees("1 of ")
        container = user.app.tab_container
        user.burst(*"fOzGOV", "escape")
        await user.export("E", "figure.svg")
        last = container.tabs["Errors"].target()
        figure = "".join(ElementTree.parse("figure.svg").getroot().itertext())
        assert f"Sentence {last.sentence}, {last.subject.class_}: {last.subject.about}" in figure
        (flagged,) = container.context.ledger.all()
        for number, title in enumerate(container.tab_bar.names, 1):
            await user.press(str(number))
            for busy in ("Working it out", "counting…"):
                await user.stops_seeing(busy)
            await user.export("e", f"{title}.md")
            tab = container.tabs[title]
            tab = tab.tab if isinstance(tab, DeferredTab) else tab
            assert_export_has_what_is_shown(f"{title}.md", tab, flagged)
