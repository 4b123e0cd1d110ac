"""`--official` on invented trees, against the figures that the EVALB program gave for them."""

from pathlib import Path

import pytest
from helpers import compare, counts, flat, penn

from misparse import InputError
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings


def lines(*trees):
    return "".join(map(penn, trees))


SAME = "[S [NP a/NN] [VP b/VB]]"
TRACED = "[S [NP */-NONE-] [VP b/VB]]"
QUOTES = "DELETE_LABEL ''\nQUOTE_LABEL ''\nQUOTE_LABEL POS"
# Gold, system and parameters, and then EVALB's matched, gold and test brackets.
CASES = {
    "an empty line among equal sentences": (
        lines(SAME, "[S [NP a/NN b/VB]]", SAME, SAME),
        lines(SAME, "", SAME, "[S a/NN b/VB]"),
        "DEBUG 0",
        (7, 9, 7),
    ),
    "an empty line in gold": (
        lines(SAME, "", SAME),
        lines(SAME, "[X c/NN]", SAME),
        "DEBUG 0",
        (6, 6, 6),
    ),
    "a lost line": (
        lines(SAME, "[X c/NN]", SAME, "[S a/NN b/VB]"),
        lines(SAME, SAME, SAME),
        "DEBUG 0",
        (6, 6, 6),
    ),
    "two trees on a line": (
        lines("[S [NP a/NN] [NP b/VB]]", SAME),
        lines("[NP a/NN] [NP b/VB]", SAME),
        "DEBUG 0",
        (5, 6, 5),
    ),
    "labels do not match through a third": (
        lines("[A a/NN]", "[A a/NN]", "[B a/NN]"),
        lines("[C a/NN]", "[B a/NN]", "[C a/NN]"),
        "EQ_LABEL A B\nEQ_LABEL B C",
        (2, 3, 3),
    ),
    "the outer bracket chooses first": (
        lines("[B [A a/NN]]"),
        lines("[A [C a/NN]]"),
        "EQ_LABEL A B\nEQ_LABEL B C",
        (1, 2, 2),
    ),
    "words do not match through a third": (
        lines("[A x/NN]", "[A x/NN]"),
        lines("[A z/NN]", "[A y/NN]"),
        "EQ_WORD x y\nEQ_WORD y z",
        (1, 1, 1),
    ),
    "an equated label is deleted, but not an equated tag": (
        lines("[ROOT [NP a/NN] [X b/ROOT]]"),
        lines("[ROOT [NP a/NN] [X b/ROOT]]"),
        "DELETE_LABEL TOP\nEQ_LABEL ROOT TOP",
        (2, 2, 2),
    ),
    "a comment after a number": (lines("[A a/NN]"), lines("[B a/NN]"), "LABELED 0 # no", (1, 1, 1)),
    "a comment after a label": (lines(SAME), lines(SAME), "DELETE_LABEL S # root", (3, 3, 3)),
    "an indented line": (lines(SAME), lines(SAME), "DEBUG 0\n DELETE_LABEL S", (3, 3, 3)),
    "an unknown keyword": (lines(SAME), lines(SAME), "DISC_ONLY 1\nDELETE_LABEL S", (2, 2, 2)),
    "traces that are not deleted": (
        lines(TRACED, TRACED),
        lines(TRACED, "[S [VP b/VB]]"),
        "DEBUG 0",
        (3, 3, 3),
    ),
    "quotes are not restored where the lengths agree": (
        lines("[S [NP a/NN '/POS] b/NN '/'']", SAME),
        lines("[S [NP a/NN] '/'' b/NN '/POS]", SAME),
        QUOTES,
        (3, 3, 3),
    ),
    "quotes in a row": (
        lines("[S a/NN [X '/''] [Y '/'']]", SAME),
        lines("[S a/NN [X '/POS] [Y '/POS]]", SAME),
        QUOTES,
        (4, 5, 6),
    ),
}


def official(gold, system, parameters):
    Path("my.prm").write_text(parameters + "\n")
    return compare(gold, system, official=True, prm="my.prm")


@pytest.mark.parametrize("case", CASES)
def test_the_counts_are_evalbs(case):
    *files, expected = CASES[case]
    assert counts(official(*files)) == expected


def test_each_bracket_has_an_error_where_labels_match_in_a_chain():
    errors = list(official(*CASES["the outer bracket chooses first"][:3]).iter_errors())
    assert [(e.missing[0].label, e.extra[0].label) for e in errors] == [("A", "C")]


def test_a_line_with_no_effect_is_named():
    (note,) = official(*CASES["an unknown keyword"][:3]).notes
    assert str(note).startswith("my.prm:1: 'DISC_ONLY 1' has no effect")


def test_a_file_with_no_keyword_is_refused():
    with pytest.raises(InputError, match=r"my\.prm:1: holds no settings"):
        official(lines(SAME), lines(SAME), lines(SAME))


def test_traces_that_count_as_words_give_no_errors_to_show():
    with pytest.raises(InputError, match=r"gold:1: .* add DELETE_LABEL -NONE-"):
        list(official(lines(TRACED), lines(TRACED), "DEBUG 0").iter_errors())


LAYOUTS = {
    "a tree to a line": lambda text: text,
    "a title": lambda text: "Parses of the test set\n\n" + text,
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: text.replace(" (NP", "\n  (NP").replace(")\n(", ")\n\n("),
    "markup": lambda text: "".join(f"<s>\n{line}\n</s>\n" for line in text.splitlines()),
}


@pytest.mark.parametrize("system_layout", LAYOUTS)
@pytest.mark.parametrize("gold_layout", LAYOUTS)
def test_layout_that_evalb_cannot_read_does_not_put_trees_out_of_step(gold_layout, system_layout):
    gold = flat(*(f"gull {number}" for number in range(12)))
    system = gold.replace(flat("gull 5"), "\n")
    texts = LAYOUTS[gold_layout](gold), LAYOUTS[system_layout](system)
    assert counts(compare(*texts, official=True)) == (22, 22, 22)


def test_a_long_file_pairs_by_line_in_any_number_of_processes(monkeypatch):
    monkeypatch.setattr("misparse.core.analysis.run.pieces.SIZE", 2000)
    trees = flat(*(f"the gull {number} cried" for number in range(400))).splitlines(keepends=True)
    Path("gold").write_text("".join(trees))
    Path("system").write_text("".join([*trees[:50], "\n", *trees[51:200], *trees[201:]]))
    for jobs in (1, 2):
        comparison = Evaluation("gold", "system", Settings(official=True, jobs=jobs))
        assert counts(comparison) == (398, 398, 398)
