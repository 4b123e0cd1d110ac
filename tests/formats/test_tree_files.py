"""Trees as other tools, spreadsheets and language models write them."""

import csv
import io
import re

import pytest
from helpers import compare, counts, flat, penn, read, source
from hypothesis import given
from hypothesis import strategies as st

from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Fault
from misparse.core.support.notes import Notes

TREES = [
    "(TOP (S (NP (DT The) (NN net)) (VP (VBD tore) (, ,) (ADVP (RB badly))) (. .)))",
    """(TOP (S (`` ``) (NP (NNS Gulls)) (VP (VBP cry) (: ;) (SYM |)) ('' ")))""",
    "(TOP (NP (NP (CD 1,000) (NNS herrings)) (PP (IN in) (NP (NN salt)))))",
]
CLEAN = "\n".join(TREES) + "\n"


def analyses(text):
    return [(tree.words, tree.tags, tree.brackets) for tree in read(text)[0]]


def each(template):
    return "".join(template.format(n=n, tree=tree) for n, tree in enumerate(TREES, 1))


def indented(tree):
    return re.sub(r" (?=\((?:S|NP|VP|PP) )", "\n   ", tree)


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


ROWS = [[f"s{n}", tree] for n, tree in enumerate(TREES, 1)]
NAMED = {
    "tab": each("s{n}\t{tree}\n"),
    "space": each("s{n} {tree}\n"),
    "colon": each("s{n}: {tree}\n"),
    "bold": each("**Sentence s{n}:** `{tree}`\n"),
    "text and score": each("s{n}\tSome words, and more\t{tree}\t-31.5\n"),
    "indented": "".join(f"{name}\t{indented(tree)}\n" for name, tree in ROWS),
    "commas": saved([["id", "tree"], *ROWS]),
    "semicolons": saved([[*row, "", "ok (checked"] for row in ROWS], delimiter=";"),
    "all quoted": saved(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "cells of several lines": saved([name, indented(tree), "x"] for name, tree in ROWS),
    "Markdown table": "| id | tree |\n|---|---|\n" + each("| s{n} | `{tree}` |\n"),
}
UNNAMED = {
    "one quoted column": saved([tree] for tree in TREES),
    "empty cells": each("{tree},,,\n"),
    "brackets in another cell": each('"A word (or two)"\t{tree}\n'),
    "score first": each("-1{n}.25\t{tree}\n"),
    "label": each("Output: {tree}\n"),
    "list": each("{n}) {tree}\n"),
    "list in brackets": each("({n}) {tree}\n"),
    "bullets": each("- {tree}\n"),
    "backticks": each("`{tree}`\n"),
    "fence on one line": each("```{tree}```\n"),
    "prose around": each("The parse (in Penn (PTB) style) is `{tree}` (I think).\n"),
    "remark after": each("{tree} (see above)\n"),
    "remarks below": each("{tree}\n(Note: the PP is ambiguous.)\n(I hope that this helps)\n"),
    "phrases in prose": each(
        "Sure!\n```lisp\n{tree}\n```\nHere `(NP (DT the) (NN sea))` is the subject.\n"
        "- Verb phrase: (VP (VBD ran))\n(PP (IN at) (NP (NN sea))) attaches low.\n\n"
    ),
    "fenced and indented": "".join(f"Parse:\n```\n{indented(t)}\n```\n" for t in TREES),
    "starts within prose": "".join(f"It is: {indented(t)}. Done!\n" for t in TREES),
    "markup on its line": each("<s id={n}> {tree} </s>\n"),
    "comments": each("<!-- (S (NP (NN old))) -->\n{tree} <!-- ok -->\n<!--\n(S (X y))\n-->\n"),
    "comment after": each("{tree} # checked\n"),
    "footer": CLEAN + "\n(c) 2020 The Harbour (all rights reserved)\nParsed 3 sentences (0.2 s).\n",
    "own brackets": re.sub(r" ([^\s()]+)\)", r"\t  (\1))", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "id last": each("{tree}\ts{n}\n"),
    "square brackets": CLEAN.replace("(", "[").replace(")", "]"),
}


@pytest.mark.parametrize("way", [*NAMED, *UNNAMED])
def test_trees_read_as_the_clean_ones_and_keep_their_place(way):
    text = (NAMED | UNNAMED)[way]
    assert analyses(text) == analyses(CLEAN)
    treebank = Treebank([source(text, "file")], Notes())
    for number, tree in enumerate(treebank, 1):
        assert tree.sent_id == (f"s{number}" if way in NAMED else None)
        rest = "\n".join(text.split("\n")[tree.line - 1 :])
        assert 0 <= rest.find(tree.source) < rest.index("\n")
        assert treebank.reader.parse(tree.line, tree.source) == tree


@pytest.mark.parametrize(
    ("leaves", "words"),
    [
        (r"(-LRB- \() (NN a) (-RRB- \))", ["-LRB-", "a", "-RRB-"]),
        (r"(NN f\(x\)) (SYM \) (NN a)", ["f-LRB-x-RRB-", "\\", "a"]),
        (r"(LS 1\)) (NN a)", ["1-RRB-", "a"]),
        ("(NN crab(s) (NN a)", ["crab-LRB-s", "a"]),
        ("(NN a) (NN crab(s)", ["a", "crab-LRB-s"]),
        ("(NN crab(s)) (NN poly(A)+) (NN a)", ["crab-LRB-s-RRB-", "poly-LRB-A-RRB-+", "a"]),
        ("(NN (re)built) (NN main()) (NN a)b)", ["-LRB-re-RRB-built", "main-LRB--RRB-", "a-RRB-b"]),
        ("(SYM :() (NN f(x))", [":-LRB-", "f-LRB-x-RRB-"]),
        ("(SYM :-)) (LS a)) (NN b)", [":--RRB-", "a-RRB-", "b"]),
    ],
)
def test_brackets_in_words(leaves, words):
    (tree,), _ = read(f"(TOP (S (NP {leaves}) (VP (VB go))))\n")
    assert tree.words == [*words, "go"]
    assert tree.brackets[0] == ("NP", 0, len(words))


TRACED = (
    "( (S (NP-SBJ (DT The) (JJ old) (NN crew)) (VP (VBD said) (SBAR (-NONE- 0) (S (NP (-NONE- *-1))"
    " (VP (VBD won) (NP (CD 0) (NN %)))))) (. .)))\n"
)


@pytest.mark.parametrize(
    "text",
    [
        "( (S (NP-SBJ The old crew)\n (VP said (SBAR 0\n  (S (NP *-1) (VP won (NP 0\n %)))))\n .))",
        "[ [S [NP-SBJ The old crew] [VP said [SBAR 0 [S [NP *-1] [VP won [NP 0 %]]]]] .]]",
        "[.S [.NP The old crew ] [.VP said [.SBAR [.S [.VP won [.NP 0 % ] ] ] ] ] . ]",
    ],
)
def test_untagged_trees_have_brackets_but_no_tag_score(text):
    for gold, system in ((TRACED, text + "\n"), (text + "\n", TRACED)):
        comparison = compare(gold, system)
        assert (counts(comparison), counts(comparison, "tags")) == ((7, 7, 7), (0, 0, 0))
        assert not list(comparison.iter_errors())


def test_tags_after_a_slash():
    text = "(S (NP The/DT net/NN) (VP tore/VBD (NP 1/2/CD)) ./.)\n"
    assert analyses(text) == analyses(penn(text.replace("(", "[").replace(")", "]")))


def test_an_untagged_trace_among_words_in_their_own_brackets():
    (tree,), _ = read(
        "(S (NP-SBJ (*-1)) (VP (VB (Add)) (NP (CD (0)) (SYM (*))) (SBAR (0) (*T*-2))))\n"
    )
    assert (tree.words, [node.form for node in tree.empty_nodes]) == (
        ["Add", "0", "*"],
        ["*-1", "0", "*T*-2"],
    )


def test_words_with_spaces_are_not_untagged_words():
    (tree,), _ = read("(S (NP (N ngư dân)) (VP (V đánh bắt) (NP (N cá trích))))\n")
    assert tree.words == ["ngư dân", "đánh bắt", "cá trích"]


def test_sinica_trees():
    text = (
        "#1:1.[70] S(agent:NP(Head:Nab:漁夫)|Head:VC2:補|goal:NP(Head:Nab:網))#。(PERIODCATEGORY)\n"
    )
    (tree, cut), _ = read(text + "#2:2.[71] S(agent:NP(Head:Nab:海鷗)\n")
    assert (tree.words, tree.tags) == (
        ["漁夫", "補", "網"],
        {"xpos": ["Nab", "VC2", "Nab"], "role": ["Head"] * 3},
    )
    assert tree.brackets == [("NP-agent", 0, 1), ("NP-goal", 2, 3), ("S", 0, 3)]
    assert (tree.sent_id, cut.fault) == ("1:1.[70]", Fault.UNBALANCED)
    assert counts(compare(text, penn("[S [NP 漁夫/Nab] 補/VC2 網/Nab]"))) == (2, 3, 2)


WHOLE = "(S (NP (DT the) (NN net)) (VP (VBD tore)))"


@pytest.mark.parametrize(
    ("broken", "fault", "repaired", "summary"),
    [
        (WHOLE[:-2], "unbalanced", WHOLE, "closed 2 open brackets"),
        (WHOLE + "))", "unbalanced", WHOLE, "dropped 2 surplus closing brackets"),
        (WHOLE.replace("net)", "net))"), "unbalanced", WHOLE, "dropped 1 surplus closing bracket"),
        (WHOLE.replace("the)", "the"), "unbalanced", WHOLE, "closed 1 open bracket"),
        (WHOLE[:-2] + " (AD", "unbalanced", WHOLE, "dropped 1 empty node, closed 2 open brackets"),
        (f"It is `{WHOLE[:-1]}`.", "unbalanced", WHOLE, "closed 1 open bracket"),
        (f"It is `{WHOLE[:-3]}`.", "unbalanced", WHOLE, "closed 3 open brackets"),
        (WHOLE.replace("(VP", "(NP) (VP"), "not-a-tree", WHOLE, "dropped 1 empty node"),
        (
            WHOLE.replace("(NN net)", "net"),
            "not-a-tree",
            WHOLE.replace("NN", "X"),
            "tagged 1 bare word",
        ),
        (
            WHOLE.replace("(NN net)", "(net)"),
            "not-a-tree",
            WHOLE.replace("NN", "X"),
            "tagged 1 bare word",
        ),
    ],
)
def test_a_fault_is_named_and_can_be_repaired(broken, fault, repaired, summary):
    text = f"{CLEAN}{broken}\n{CLEAN}"
    failed = read(text)[0][3]
    assert (failed.fault, failed.problem.line, failed.words) == (fault, 4, [])
    tree = list(Treebank([source(text, "file")], Notes(), repair=True))[3]
    assert (tree.fault, tree.problem, tree.source) == (fault, None, failed.source)
    assert [(tree.words, tree.tags, tree.brackets)] == analyses(repaired)
    assert [str(note) for note in tree.notes] == [f"file:4: repaired: {summary}"]


@given(st.sampled_from(TREES), st.data())
def test_a_tree_with_closing_brackets_lost_or_added_is_repaired_with_all_its_words(tree, data):
    closers = [found.start() for found in re.finditer(r"\)", tree)]
    place = data.draw(st.sampled_from(closers))
    broken = tree[:place] + data.draw(st.sampled_from(["", "))", ")))"])) + tree[place + 1 :]
    (mended,) = Treebank([source(broken + "\n", "file")], Notes(), repair=True)
    assert (mended.words, mended.fault) == (read(tree)[0][0].words, Fault.UNBALANCED)


@pytest.mark.parametrize("official", [False, True])
@pytest.mark.parametrize("template", ["{tree}\n", "{n}\t{tree}\n", "The parse is {tree}\n\n"])
@pytest.mark.parametrize("answer", ["Sorry, I cannot (yet) parse that.", "(TOP (S (NP (NN"])
def test_an_answer_with_no_tree_does_not_shift_the_others(answer, template, official):
    gold = flat("gulls cry", "nets tear", "tides turn", "boats rock", "ropes fray")
    answers = gold.splitlines()
    answers[2] = answer
    system = "".join(template.format(n=n, tree=tree) for n, tree in enumerate(answers, 1))
    comparison = compare(gold, system, official=official)
    assert counts(comparison) == (8, 8 if official else 10, 8)
    assert (comparison.score.sentences.failed, comparison.score.sentences.unpaired) == (1, 0)


def test_many_unclosed_trees_are_not_taken_for_one():
    lines = ["(ROOT (NN a)", "(S (NN b))", "(TOP (NN c)))", "(FRAG (NN d)", "(SQ (NN e))"]
    assert [tree.words for tree in read("\n".join(lines))[0]] == [[], ["b"], [], [], ["e"]]


@given(
    st.lists(st.sampled_from([*'()() \n\t`",|\\', "(TOP ", "(NN a)", "1", "so", "<!--"])),
    st.booleans(),
)
def test_any_text_after_a_tree_is_read_as_the_files_own(bits, repair):
    text = CLEAN + "".join(bits) + "\n"
    trees = list(Treebank([source(text, "file")], Notes(), "penn", repair=repair))
    assert trees[0].words == ["The", "net", "tore", ",", "badly", "."]
    for tree in trees:
        assert tree.source in "\n".join(text.split("\n")[tree.line - 1 :])
