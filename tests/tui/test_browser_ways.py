"""Getting about in the browser: jumps and the way back, orders, the mouse, the palette, exports."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from browsing import browsing
from helpers import DEPS, TREES, conllu, run
from rich.cells import cell_len
from textual.events import Paste

from misparse import evaluate, sample_data
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.analysis.tables import figures as outcomes
from misparse.core.scoring.convention import add_up


async def test_a_class_in_the_overview_opens_and_escape_restores_both_tabs():
    async with browsing(*DEPS[:2], query="len>8") as user:
        await user.sees("Sentence 1 ")
        await user.press("n", "2")
        await user.click("coordination")
        await user.sees("2 errors in 2 sentences", "Sentence 4 · coordination")
        await user.press("escape")
        await user.sees("Cost by class", "▌coordination")
        await user.press("1")
        await user.sees("/ len>8", "Sentence 6 ")


async def test_a_score_in_the_overview_opens_its_sentences():
    Path("gold").write_text(conllu("a/X/0/root", "b/X/0/root/Case=Nom", "c/X/0/root"))
    Path("system").write_text(conllu("a/X/0/root", "b/X/0/root/Case=Acc"))
    async with browsing("gold", "system") as user:
        await user.click("2 Overview")
        await user.click("UFeats")
        await user.sees("/ UFeats<100", "2 sentences", "feats: b Case=Nom→Case=Acc")
        await user.press("escape")
        await user.sees("▌UFeats")
        await user.press("g", "j", "j", "enter")
        await user.sees("/ failed:yes", "1 sentence ", "Sentence 3")


@pytest.mark.parametrize("name", sample_data.DEMOS)
def test_each_figure_has_just_its_own_sentences_behind_it(name):
    settings = Settings(**sample_data.options(name))
    analysis = Evaluation(*sample_data.paths(name)[:2], settings)
    score, comparison = analysis.score, analysis
    table = outcomes.scored_sentences(analysis)

    def behind(figure):
        return table.rows.filter(table.condition(figure.query)[0])["sentence"].to_list()

    for figure in outcomes.coverage_figures(score):
        assert figure.query is None or len(behind(figure)) == figure.value
    for figures in outcomes.further_figures(score).values():
        for figure in figures:
            found = behind(figure)
            assert figure.name.strip() != "sentences" or len(found) == figure.value
    for metric, whole in score.metrics.items():
        counts = [
            comparison.sentence_counts[n - 1] for n in behind(outcomes.metric_figure(score, metric))
        ]
        lost = whole.gold + whole.system - 2 * whole.correct
        part = comparison.convention.metrics(add_up(counts))[metric] if counts else whole
        assert part.gold + part.system - 2 * part.correct == lost and bool(counts) == bool(lost)


async def test_escape_leads_back_to_a_slice_and_to_a_confusion():
    async with browsing(*DEPS[:2]) as user:
        await user.press("3")
        await user.click("nmod ")
        await user.sees("/ item.label=nmod")
        await user.press("c", "escape")
        await user.sees("▌all", "/ item.label=nmod")
        await user.press("escape")
        await user.sees("▌nmod", "LAS by relation")
        await user.press("4")
        await user.sees("obl → nmod")
        await user.press("l", "j", "l", "enter")
        await user.sees("item.confused_with=")
        await user.press("escape")
        await user.sees("Gold down, system across")


async def test_sorting():
    errors = evaluate(*DEPS[:2]).errors.frame
    async with browsing(*DEPS[:2]) as user:
        for order, column, down in [
            ("costliest", "cost", 1),
            ("shortest", "len", 0),
            ("longest", "len", 1),
        ]:
            first = errors.sort(column, "sentence", descending=[bool(down), False])["sentence"][0]
            await user.press("S")
            await user.sees(f"{order} first", f"Sentence {first} ")
        await user.press("S")
        await user.sees("by position", "Sentence 1 ")


async def test_going_to_a_sentence_and_back():
    sent_id = evaluate(*DEPS[:2]).corpus.rows["sent_id"][42]
    async with browsing(*DEPS[:2]) as user:
        await user.press("colon", *"99", "enter")
        await user.sees("there is no sentence 99")
        await user.press("ctrl+u", *"10", "enter")
        await user.sees("Sentence 10 · pp-attachment")
        await user.press("colon", *sent_id, "enter")
        await user.sees(f"Sentence 43 · {sent_id}", "0 errors")
        await user.press("escape")
        await user.sees("Sentence 10 · pp-attachment")
        await user.press("escape")
        await user.sees("Sentence 1 · relative")


async def test_more_like_this_keeps_the_row():
    async with browsing(*DEPS[:2], query="sentence:10") as user:
        await user.sees("Sentence 10 · pp-attachment")
        await user.press("M")
        await user.sees("/ class=pp-attachment gold.head.upos=", "Sentence 10 · pp-attachment")
        assert int(re.search(r"(\d+) errors in", user.screen())[1]) > 1
        await user.press("escape")
        await user.sees("/ sentence:10")


async def test_source_lines_and_neighbours():
    Path("gold").write_text(conllu("first/X/0/root", "second/X/0/root", "third/X/0/root"))
    Path("system").write_text(conllu("first/X/0/root", "second/Y/0/root", "third/X/0/root"))
    async with browsing("gold", "system") as user:
        await user.press("V")
        await user.sees("1 first", "3 third", "gold:3", "3 1 second _ X", "3 1 second _ Y")
        await user.press("right_square_bracket")
        await user.sees("system:5")


async def test_the_palette_has_what_the_keys_do():
    async with browsing(*DEPS[:2]) as user:
        titles = [command.title for command in user.app.get_system_commands(user.app.screen)]
        assert {"More like this  (M)", "Open the Review tab  (6)", "Quit  (q)"} <= set(titles)
        await user.press("ctrl+p", *"previous sentence in the file")
        await user.sees("in the file  ([)")
        await user.press("ctrl+u", *"sort by")
        await user.sees("cost or length  (S)")
        await user.press("enter")
        await user.sees("costliest first")


async def test_text_typed_in_a_burst_is_not_taken_for_commands():
    async with browsing(*DEPS[:2]) as user:
        await user.sees("Sentence 1 ")
        user.burst("j", "t", *"fixed", "enter")
        await user.sees("Sentence 2 ", "unsure · “fixed”")
        user.burst("/", *"word:cod", "enter")
        await user.sees("/ word:cod", "Sentence 4 ")
        await user.press("6")
        await user.sees("1 verdict ")


async def test_the_hints_can_be_clicked():
    async with browsing(*DEPS[:2]) as user:
        for hint, shown in [("? help", "How to"), ("Esc close", "Classes"), ("c class", "▌pp-")]:
            await user.click(hint)
            await user.sees(shown)


async def test_the_clipboard():
    async with browsing(*TREES[:2]) as user:
        await user.press("y")
        assert (
            '"who drowned in March" modifies' in user.app.clipboard and "NP✓" in user.app.clipboard
        )
        await user.press("Y")
        assert "\\begin{forest}" in user.app.clipboard
        await user.press("2", "Y")
        assert "\\begin{tabular}" in user.app.clipboard and "pp-attachment" in user.app.clipboard


@pytest.mark.parametrize(
    ("keys", "query", "ready", "column", "values"),
    [
        ("1", "class:coordination or class:np-head", "", "class", {"coordination", "np-head"}),
        ("2h\r", "len<5", "44 sentences ", "len", {"3", "4"}),
        ("3", "", "nsubj", "value", None),
        ("4", "", "obl → nmod", "gold", None),
        ("5", "decision:tag", " suspects", "decision", {"tag"}),
        ("7", "change:fixed", "fixed", "id", None),
        ("8", "side:gold", " violation", "side", {"gold"}),
    ],
)
async def test_each_tab_exports_what_it_lists_with_a_command_that_gives_the_same(
    keys, query, ready, column, values
):
    def exported():
        return list(csv.DictReader(Path("out.csv").read_text("utf-8").splitlines()))

    async with browsing(*DEPS) as user:
        await user.press(*("enter" if key == "\r" else key for key in keys))
        await user.sees(ready)
        await user.stops_seeing("Working it out")
        if query:
            await user.filter(query)
            await user.stops_seeing("Tab complete")
        await user.export("e", "out.csv")
    rows = exported()
    assert rows and (not values or {row[column] for row in rows} <= values)
    Path("out.csv").unlink()
    assert run(*shlex.split(rows[0]["command"])[1:]).exit_code == 0
    assert sorted(row[column] for row in exported()) == sorted(row[column] for row in rows)


async def test_the_chosen_class_narrows_an_export():
    async with browsing(*DEPS[:2], query="len>3 or len<2") as user:
        await user.sees("/ len>3", "Sentence 1 ")
        await user.press("c")
        await user.export("e", "out.jsonl")
        name = re.search(r"Sentence \d+ · (\S+)", user.screen())[1]
    assert {
        json.loads(line)["class"] for line in Path("out.jsonl").read_text("utf-8").splitlines()
    } == {name}


@pytest.mark.parametrize("word", ["S[dcl]\\NP", "[/b]", "<b>", "\x1b[2J"])
async def test_text_stays_text_on_every_screen(word):
    def lines(tag, label, head):
        rows = [("a", "X", 0, "root"), ("b", "X", 1, "dep"), (word, tag, head, label)]
        cells = (
            f"{n}\t{w}\t_\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, t, h, r) in enumerate(rows, 1)
        )
        return f"# sent_id = {word}\n{''.join(cells)}\n"

    shown, name = word.replace("\x1b", "␛"), word.replace("/", "")
    Path(name).write_text(lines(word, word, 1))
    Path("one").write_text(lines("X", "dep", 1))
    Path("two").write_text(lines("X", "dep", 2))
    async with browsing(name, f"{word}=one", "two", size=(160, 40)) as user:
        await user.sees(name.replace("\x1b", "␛"))
        await user.press("t")
        user.app.post_message(Paste(word))
        await user.press("end", "enter")
        await user.sees(f"“{shown}”")
        for keys in ["O", "V", "qv", "q]", "2h\r", "3", "4", "6", "7", "1M"]:
            await user.press(*("enter" if key == "\r" else key for key in keys))
            await user.until(lambda: shown in user.screen().partition("\n")[2], (keys, shown))
            assert "\x1b" not in user.screen()
        await user.press("ctrl+s", "enter", "B")
        await user.sees("Saved filters", f"{shown.replace(chr(92), chr(92) * 2)}")
        await user.press("escape", "ctrl+o")
        await user.sees("Recent", name.replace("\x1b", "␛"))
        await user.press("o")
        await user.sees("Pick the gold file", name.replace("\x1b", "␛"))
        assert "\x1b" not in user.screen()


async def test_wide_and_combining_characters_line_up():
    words = "我们/PRON/2/nsubj 喜欢/VERB/0/root cafe\u0301/NOUN/{}/obj naïve/ADJ/{}/amod"
    Path("gold").write_text(conllu(words.format(2, 3)), "utf-8")
    Path("system").write_text(conllu(words.format(1, 1)), "utf-8")
    async with browsing("gold", "system", size=(80, 24)) as user:
        await user.press("z")
        await user.sees("喜欢", "ADJ")
        lines = user.screen().split("\n")
        assert set(map(cell_len, lines)) == {80}
        tags = [re.search("PRON|VERB|NOUN|ADJ", line) for line in lines[3:]]
        starts = [cell_len(tag.string[: tag.start()]) for tag in tags if tag]
        assert len(starts) == 4 and len(set(starts)) == 1


async def test_without_colour_the_cursor_and_the_marks_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with browsing(*DEPS[:2]) as user:
        await user.sees("✓", "✗", "▌")
        parts = [part for strip in user.app.screen._compositor.render_strips() for part in strip]
        colours = {
            c for part in parts if part.style for c in (part.style.color, part.style.bgcolor)
        }
        assert all(colour is None or colour.is_default for colour in colours)
        assert any("▌" in part.text and part.style.reverse for part in parts)
