"""The browser, by real keys."""

import json
from pathlib import Path

import pytest
from browsing import browsing
from helpers import DEPS, TREES, conllu

from misparse.core.analysis.settings import Settings
from misparse.tui.app import Browser


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@pytest.mark.parametrize(
    ("paths", "marks"), [(DEPS, ["LAS ", "acl:relcl✗"]), (TREES, ["F1 ", "NP✓"])]
)
async def test_the_first_screen_has_scores_classes_and_an_error_drawn(paths, marks, size):
    async with browsing(*paths[:2], size=size) as user:
        await user.sees(
            *marks, "of 44 sentences", "pp-attachment", '"who drowned in March" modifies'
        )


async def test_paging_by_error_sentence_and_class():
    async with browsing(*DEPS[:2], query="sentence>8") as user:
        await user.sees("Sentence 9 · argument-adjunct")
        for key, title in [
            ("j", "Sentence 9 · tag"),
            ("n", "Sentence 10 · pp-attachment"),
            ("p", "Sentence 9 · argument-adjunct"),
            ("G", "Sentence 42"),
            ("right_square_bracket", "Sentence 43"),
            ("j", "Sentence 42"),
            ("c", "Sentence 10 · pp-attachment"),
            ("j", "Sentence 14 · pp-attachment"),
            ("escape", "Sentence 9 · argument-adjunct"),
            ("escape", "Sentence 1 · relative"),
        ]:
            await user.press(key)
            await user.sees(title)


async def test_unfolding_shows_the_rest_of_the_tree():
    async with browsing(*TREES[:2], size=(160, 60)) as user:
        await user.sees("NP✓")
        assert "PRP" not in user.screen()
        await user.press("z")
        await user.sees("PRP", "NP✓")


async def test_the_filter_completes_and_answers_a_typo():
    async with browsing(*DEPS[:2]) as user:
        await user.filter("class:coordnation")
        await user.sees("did you mean coordination?")
        await user.press("ctrl+u", *"cla", "tab", *"coo", "tab", "enter")
        await user.sees("/ class:coordination", "2 errors in 2 sentences", "Sentence 4")
        await user.filter("len>99")
        await user.sees("No error matches")


async def test_export_writes_the_listed_errors_and_asks_before_replacing():
    async with browsing(*DEPS[:2], query="class:coordination") as user:
        await user.sees("2 errors")
        Path("out.jsonl").write_text("precious")
        await user.press("e", *"out.jsonl", "enter")
        await user.sees("out.jsonl exists")
        assert Path("out.jsonl").read_text() == "precious"
        await user.press("enter")
        await user.sees("c class")
    lines = Path("out.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["sentence"] for line in lines] == [4, 15]


async def test_export_will_not_write_over_an_input():
    Path("g").write_text(text := Path(DEPS[0]).read_text("utf-8"))
    async with browsing("g", DEPS[1]) as user:
        await user.press("e", "g", "enter", "enter")
        await user.sees("will not write over the input")
    assert Path("g").read_text("utf-8") == text


async def test_slices_and_confusions_open_their_errors():
    async with browsing(*DEPS[:2]) as user:
        await user.press("3")
        await user.sees("LAS by relation", "nsubj")
        await user.press("c", "c", "c")
        await user.sees("LAS by sentence length", "11..20")
        await user.press("j", "enter")
        await user.sees("/ len:11..20", "Sentence 1 ")
        await user.press("4")
        await user.sees("obl → nmod")
        await user.press("c")
        await user.sees("ADJ → ADV")
        await user.press("tab", "enter")
        await user.sees("gold.tag=ADJ system.tag=ADV", "1 error in 1 sentence")


async def test_overview_help_and_the_next_system():
    async with browsing(*TREES, query="class:label") as user:
        await user.sees("parser-a.mrg", "2 errors")
        await user.press("2")
        await user.sees("complete match", "the tree is empty")
        await user.press("question_mark")
        await user.sees("unfold both analyses")
        await user.press("escape", "1", "s")
        await user.sees("parser-b.mrg", "/ class:label", "1 error in")


async def test_a_treebank_alone_shows_traces_and_lists_broken_sentences():
    Path("gold").write_text(Path(TREES[0]).read_text("utf-8") + "(S (NP (NN oops)\n")
    async with browsing("gold", size=(160, 60)) as user:
        await user.sees("45 sentences", "1 broken", "*T*-1", "NP-SBJ")
        await user.press("j")
        await user.sees("Sentence 2 ")
        await user.filter("broken:yes")
        await user.sees("Sentence 45", "still open", "(S (NP (NN oops)")


async def test_bad_input_ends_the_browser_with_the_message():
    Path("gold").write_text("(S (NP (NN oops)\n")
    app = Browser("gold", [TREES[1]], Settings())
    async with app.run_test() as pilot:
        for _ in range(500):
            if app.return_value:
                break
            await pilot.pause(0.02)
    assert str(app.return_value).startswith("gold:1: the tree ends")


async def test_text_stays_text():
    gold = conllu("S[dcl]\\NP/[b]/0/root \x1b[2J/X/1/[i]").replace("[b]", "[/b]")
    Path("[gold]").write_text("# sent_id = [/u]\n" + gold)
    Path("[red]").write_text(gold.replace("[i]", "[/i]").replace("[/b]", "[u]"))
    async with browsing("[gold]", "[red]") as user:
        await user.sees("[gold] vs [red]", "S[dcl]\\NP", "␛[2J", "[/b]")
        await user.press("4")
        await user.sees("[i] → [/i]")
        await user.press("enter")
        await user.sees("1 error in 1 sentence")
        assert "\x1b" not in user.screen()
    async with browsing("[gold]") as user:
        await user.sees("Sentence 1 · [/u]")


async def test_a_long_list_draws_only_the_rows_in_view():
    Path("gold").write_text(conllu("a/X/0/root") * 3000)
    Path("system").write_text(conllu("a/Y/0/root") * 3000)
    async with browsing("gold", "system") as user:
        await user.sees("3,000 errors")
        rows, asked = user.app.query_one("#errors"), set()
        draw = rows.draw_row
        rows.draw_row = lambda index, width: asked.add(index) or draw(index, width)
        await user.press("G")
        await user.sees("3,000 of 3,000 ─")
        assert 2999 in asked and len(asked) < 40
