"""Semantic roles, and the treebank against PropBank."""

import json
import re
from pathlib import Path

import pytest
from helpers import SHARED, classes, compare, counts, needs_shared, penn, read, run

from misparse import InputError, evaluate, sample_data
from misparse.core.model.items import Span
from misparse.core.review.subjects import subject_of_error

ROLES = SHARED / "data/roles"
MASC = ROLES / "masc"


def props(*columns, lemma="run"):
    """Columns as strings of cells. The lemma stands at each (V*."""
    rows = zip(*(column.split() for column in columns))
    return "".join(f"{lemma if '(V*' in ''.join(r) else '-'} {' '.join(r)}\n" for r in rows) + "\n"


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        ("(A0*) (V*) (A1*)", "(A1*) (V*) (A0*)", ["label"]),
        ("(A0*) (V*) (AM-TMP*) (A1*)", "(A2*) (V*) (AM-LOC*) (A1*)", ["label", "label"]),
        ("(A0*) (V*) *", "* (V*) (A0*)", ["moved-core-argument"]),
        ("(AM-TMP*) (V*) *", "* (V*) (AM-TMP*)", ["missing", "extra"]),
        ("(V*) (A1* * *)", "(V*) (A1*) * (A2*)", ["merge"]),
        ("(V*) (A1*) (A2* *)", "(V*) (A1* * *)", ["split"]),
        ("(V*) (A1* * *)", "(V*) (A1* *) *", ["boundary"]),
        ("(A1*) (V*) (C-A1*)", "(A1*) (V*) *", ["boundary"]),
        ("(V*) (A1* * *)", "(V*) (A2* *) *", ["other"]),
        ("(A0*) (V*)", "(ARG0*ARG0) (V*)", []),
    ],
)
def test_classes(gold, system, expected):
    assert classes(props(gold), props(system)) == expected


def test_every_predicate_counts_by_default():
    gold, system = props("(A0*) (V*) *"), props("(A0*) (V*) *", "(A0*) * (V*)")
    assert counts(compare(gold, system)) == (1, 1, 2)
    assert counts(compare(system, gold)) == (1, 2, 1)
    assert "srl-eval.pl" in compare(gold, system).score.caveat
    ran = props("(A0*) (V*) *", lemma="ran")
    assert (counts(compare(gold, ran)), classes(gold, ran)) == ((1, 1, 1), ["sense"])


def test_a_missing_sentence_shifts_nothing():
    sentences = [props("(A0*) " + "* " * n + "(V*)") for n in range(8)]
    gold, system = "".join(sentences), "".join(sentences[:2] + sentences[3:])
    comparison = compare(gold, system)
    assert counts(comparison) == (7, 8, 7)
    assert [(e.sentence, e.class_) for e in comparison.iter_errors()] == [(3, "failed-parse")]
    with pytest.raises(InputError, match=r"srl-eval.pl refuses"):
        compare(gold, system, official=True)


@pytest.mark.parametrize(
    "text",
    [
        "- (A0*)\nhoot (V*)\n",
        "Owls - (A0*)\nhoot hoot (V*)\n",
        "Owls NNS (NP*) (S* * - - (A0*)\nhoot VBP (VP*) *) * 01 hoot (V*)\n",
        "f 0 0 Owls NNS (S(NP*) - - (A0*)\nf 0 1 hoot VBP *) hoot hoot.01 (V*)\n",
        "#begin document (f); part 000\nf 0 0 Owls NNS (S* owl - 1 - * (A0*) (7)\n"
        "f 0 1 hoot VBP *) hoot 01 - - * (V*) -\n\n#end document\n",
    ],
)
def test_span_layouts(text):
    (sentence,), notes = read(text)
    assert (sentence.spans, notes) == ([Span("A0", 0, 1, (), 1), Span("V", 1, 2, (), 1)], [])


@pytest.mark.parametrize(
    "text",
    [
        "1 Owls _ _ N N _ _ 2 2 S S _ _ A0\n2 hoot _ _ V V _ _ 0 0 R R Y hoot.01 _\n",
        "1 Owls _ N _ _ 2 S _ _ _ A0\n2 hoot _ V _ _ 0 R _ _ hoot.01 V\n",
        "1 Owls _ N _ _ 2 S _ _ A0\n2 hoot _ V _ _ 0 R Y hoot.01 _\n",
        "#~global.columns~=~ID~UP:PRED~UP:ARGHEADS~UP:ARGSPANS\n1 _ _ _\n2 hoot.01 A0:1 A0:1-1\n",
    ],
)
def test_head_layouts(text):
    (sentence,), notes = read(text.replace(" ", "\t").replace("~", " "))
    assert (sentence.spans, notes) == ([Span("V", 1, 2, (), 1), Span("A0", 0, 1, (), 1)], [])
    assert sentence.tags["sense"] == ["_", "hoot.01"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- (A0*\nrun (V*)\n", "gold:1: the argument A0 is never closed"),
        ("- (A0*)\nrun (V*)\n- * *\n", "gold:3: the row has 3 columns, not 2"),
        ("go (A0*)\nrun (V*)\n", "gold:1: there are 2 predicates for 1 columns"),
    ],
)
def test_malformed_gold_is_named(text, message):
    with pytest.raises(InputError, match=message):
        compare(text, text)


def test_other_tokens_are_aligned():
    gold = "New - (A0*\nYork - *)\nsleeps sleep (V*)\n"
    assert counts(compare(gold, "NewYork - (A0*)\nsleeps sleep (V*)\n")) == (1, 1, 1)


def test_text_gives_the_words_and_leaves_the_score():
    Path("words").write_text("Owls hoot\n")
    gold, system = props("(A0*) (V*)"), props("(A1*) (V*)")
    (bare,), (worded,) = (compare(gold, system, text=t).iter_errors() for t in (None, "words"))
    assert bare.explanation.startswith('"⟨1⟩" is A0 of "run"')
    assert worded.explanation.startswith('"Owls" is A0 of "hoot"') and worded.id == bare.id


def test_slices_by_predicate():
    result = evaluate(*sample_data.paths("roles"))
    be = result.by("predicate").filter(value="be").row(0, named=True)
    assert (be["correct"], be["gold"], be["system"]) == (2, 3, 3)
    assert len(result.where(be["query"])) == len(result.where("predicate:be")) == 2


def test_the_rule_pack():
    rows = ["It PRP (A1*) (A0(A1*)", "is VBZ (V*) (A0*))", "going VBG * (V*)"]
    rows += ["", "He PRP (A0*)", "was VBD (V*)", "like IN (A1*)"]
    rows += ["", "He PRP (A0*)", "was VBD (V*)", "late JJ (A1*)"]
    lemmas = {"is": "be be.03", "was": "be be.01", "going": "go go.01"}
    Path("gold").write_text(
        "".join(
            f"f 0 1 {' '.join(f[:2])} (X*) {lemmas.get(f[0], '- -')} {' '.join(f[2:])}\n"
            if f
            else "\n"
            for f in map(str.split, rows)
        )
    )
    found = json.loads(run("rules", "gold", "--format", "json").stdout)["violations"]
    assert [(row["sentence"], row["rule"]) for row in found] == [
        (1, "auxiliary-be"),
        (1, "no-overlap"),
        (1, "one-of-each"),
        (3, "copula"),
    ]


def test_pointers_find_their_trees_and_give_the_columns():
    pointers, trees = sample_data.paths("propbank")
    columns = sample_data.paths("roles")[0]
    assert not evaluate(columns, pointers).errors
    Path("prop").mkdir()
    Path("prop/copy.prop").write_text("".join(reversed(pointers.read_text().splitlines(True))))
    with pytest.raises(InputError, match=r"cannot find the trees of roles.mrg"):
        evaluate(columns, "prop/copy.prop")
    assert not evaluate(columns, "prop/copy.prop", text=trees).errors


@pytest.mark.parametrize(
    "line",
    [
        "wsj/00/t.mrg 0 1 gold give.01 vp--a 0:1-ARG0 1:0-rel 2:1-ARG2-to",
        "t.parse 0 1 gold give-v give.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG2",
        "t.mrg 0 1 gold give-v 13.1-1 Giving give.01 1 ----- 0:1-ARG0=Agent 1:0-rel 2:1-ARG2=Goal",
        "0 1 gold give give.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG2",
    ],
)
def test_layouts_of_pointers(line):
    Path("t.mrg").write_text(penn("[S [NP We/PRP] [VP give/VB [PP to/TO all/DT]]]"))
    Path("t.prop").write_text(line + "\n")
    result = evaluate(props("(A0*) (V*) (A2* *)", lemma="give"), "t.prop")
    assert (counts(result), len(result.errors)) == ((2, 2, 2), 0)
    assert result.pair(1).system.tags["sense"][1] == "give.01"


@pytest.mark.parametrize("order", [1, -1])
def test_trees_against_roles(order):
    result = evaluate(*sample_data.paths("propbank")[::order])
    assert [(e.sentence, e.class_) for e in result.errors] == [
        (1, "relative-clause-genitive"),
        (3, "pp-attachment"),
    ]
    assert counts(result) == (21, 23, 23)
    assert all(part in result.draw(result.errors[0]) for part in ("PropBank  ┗ARG0", "SBAR"))
    subject = subject_of_error(result, result.errors[0])
    blamed = [subject.meaning(verdict) for verdict in ("gold-wrong", "parser-wrong")]
    assert blamed == ["PropBank is wrong", "the tree is wrong"][::order]


def test_roles_against_a_failed_parse():
    result = evaluate(props("(A0*) (V*)") * 2, penn("[S Owls/NNS run/VB]") + "(())\n")
    assert result.by("predicate").select("correct", "gold", "system").rows() == [(1, 2, 1)]


def test_a_parsers_coordination_against_wordless_roles():
    tree = penn("[S [VP mend/VB [NP [NP nets/NNS] and/CC [NP sails/NNS] [NP ropes/NNS]]]]")
    assert classes(props("(V*) (A1* * *) *"), tree) == ["coordination"]


def table(text):
    """Correct, gold and system, by the labels of srl-eval.pl's rows."""
    rows = re.findall(r"^ *(\S+) +(\d+) +(\d+) +(\d+) +\d+\.", text, re.MULTILINE)
    return {name: (int(a), int(a) + int(c), int(a) + int(b)) for name, a, b, c in rows}


def sections(path):
    found = [part.split("\n", 1) for part in path.read_text().split("## ")[1:]]
    assert found, f"{path} has no sections"
    return found


@needs_shared
def test_masc_is_scored_as_by_srl_eval():
    result = evaluate(MASC / "gold.props", MASC / "older-annotation.props", official=True)
    ours = {row[0]: row[1:4] for row in result.by("label").rows()}
    named = {"Overall": "roles", "V": "predicates", "Unlabeled": "unlabelled"}
    ours |= {row: counts(result, metric) for row, metric in named.items()}
    assert ours == table((MASC / "expected.srl-eval.txt").read_text())
    assert round(result.metrics["propositions"].recall, 2) == 86.66


@needs_shared
def test_the_edge_cases_are_scored_as_by_srl_eval():
    for name, text in sections(ROLES / "edge-cases/expected.srl-eval.txt"):
        files = (ROLES / f"edge-cases/{name}.{side}.props" for side in ("gold", "sys"))
        result = evaluate(*files, official=True)
        assert {"Overall": counts(result), "V": counts(result, "predicates")} == table(text), name
        assert f"perfect props : {result.metrics['propositions'].recall:6.2f}" in text


@needs_shared
def test_conll_2009_is_scored_as_by_both_scorers():
    def as_props(path):
        rows = [line.split() for line in path.read_text().strip().split("\n")]
        verbs = [n for n, row in enumerate(rows) if row[13] != "_"]
        return "".join(
            " ".join(
                [row[13].split(".")[0].replace("_", "-", row[13] == "_")]
                + [
                    "(V*)" if n == v else "*" if c == "_" else f"({c}*)"
                    for v, c in zip(verbs, row[14:])
                ]
            )
            + "\n"
            for n, row in enumerate(rows)
        )

    for title, text in sections(ROLES / "conll2009/expected.txt"):
        files = [ROLES / f"conll2009/{name}.conll09" for name in re.findall(r"=(\S+)", title)]
        result = evaluate(*files, official=True)
        (right, gold, system), senses = counts(result, "arguments"), counts(result, "senses")
        assert f"precision:          ({right} + {senses[0]}) / ({system} + {senses[2]})" in text
        assert f"recall:             ({right} + {senses[0]}) / ({gold} + {senses[1]})" in text
        assert f"F1:                 {result.score.main.f1:.2f}" in text
        # The srl-eval.pl rows are for a conversion to spans, which is open if a label comes twice.
        gold, system = map(as_props, files)
        labels = re.findall(r"\((?!V)(\S+)\*", system)
        if len(set(labels)) == len(labels):
            assert counts(compare(gold, system, official=True)) == table(text)["Overall"], title


@needs_shared
def test_masc_pointers_give_the_released_spans():
    result = evaluate(MASC / "gold_conll", MASC / "prop")
    assert result.metrics["propositions"].recall >= 99.9
    assert result.metrics["senses"].f1 == result.metrics["predicates"].f1 == 100
