"""Relations, CCG and roles as people have them: wrapped, commented, damaged or very long."""

import csv
import io
from pathlib import Path

import pytest
from helpers import compare, counts, penn, read, source

from misparse import InputError, evaluate
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Fault
from misparse.core.support.notes import Notes

VERB = r"(S[dcl]\NP)/NP"
OWLS = r"(<T S 1 2> (<T NP 0 1> (<L N X X Owls N>) ) (<L S\NP X X hoot S\NP>) )"
BATS = OWLS.replace("Owls", "Bats").replace("hoot", '"1,000"')
SENTENCES = {
    "gr": ["(det owl_1 The_0)\n(dobj saw_2 1,000_3)", "(det bat_1 A_0)\n(aux fly_3 can_2)"],
    "numbered": ["1\n(det owl The)\n(dobj saw 1,000)", "2\n(det bat A)\n(aux fly can)"],
    "stanford": ["det(owl-2, The-1)\nroot(ROOT-0, owl-2)", "det(bat-2, A-1)\ndep(bat-2, ,-3)"],
    "candc": [f"eat_2 {VERB} 1 Owls_1\neat_2 {VERB} 2 1,000_3", f"see_2 {VERB} 1 Bats_1"],
    "parg": [
        f'<s id="a.1"> 2\n0\t1\t{VERB}\t1\tOwls eat\n2\t1\t{VERB}\t2\t1,000 eat\n<\\s>',
        f'<s id="a.2"> 1\n0\t1\t{VERB}\t1\tBats see\n<\\s>',
    ],
    "auto": [f"ID=1, log probability=-0.1\n{OWLS}", f"ID=2, log probability=-0.2\n{BATS}"],
    "bare auto": [OWLS, BATS],
    "props": ["-\t(A0*)\nhoot\t(V*)", "-\t(A0*\n-\t*)\nfly\t(V*)"],
    "worded props": [
        "#\t-\t(A0*)\nhoot\thoot\t(V*)",
        '%\t-\t(A0*\n,\t-\t*)\nfly\tfly\t(V*)\n"\t-\t*',
    ],
    "gold_conll": [
        "f\t0\t0\tOwls\tNNS\t(S(NP*)\t-\t-\t(A0*)\nf\t0\t1\thoot\tVBP\t*)\thoot\thoot.01\t(V*)",
        "f\t1\t0\tFly\tVB\t(S*\tfly\tfly.01\t(V*)\nf\t1\t1\t,\t,\t*)\t-\t-\t*",
    ],
}


def each(template, between="\n\n"):
    return lambda sentences: between.join(map(template.format, sentences)) + "\n"


def each_line(template):
    def write(sentences):
        blocks = ("\n".join(map(template.format, text.split("\n"))) for text in sentences)
        return "\n\n".join(blocks) + "\n"

    return write


def spreadsheet(**dialect):
    def write(sentences):
        rows = [line.split("\t") for line in "\n\n".join(sentences).split("\n")]
        width, file = max(map(len, rows)), io.StringIO()
        csv.writer(file, **dialect).writerows(row + [""] * (width - len(row)) for row in rows)
        return file.getvalue()

    return write


QUIET = {
    "tags": each('<sentence n="1">\n{}\n</sentence>'),
    "tags without empty lines": each("<sentence>\n{}\n</sentence>", "\n"),
    "comments": each("# a remark (of sorts)\n<!-- another -->\n{}"),
    "long comments": each("<!-- a remark\n\nthat goes on -->\n\n{}"),
    "fences": each("```text\n{}\n```"),
    "fences without empty lines": each("```\n{}\n```", "\n"),
    "rules": each("{}", "\n\n---\n\n"),
    "indented": each_line("    {}"),
    "backticks": each_line("`{}`"),
    "commas": spreadsheet(),
    "semicolons": spreadsheet(delimiter=";"),
    "tabs": spreadsheet(delimiter="\t"),
    "all quoted": spreadsheet(quoting=csv.QUOTE_ALL),
}
NOISY = {
    "prose": each("Here is the analysis (as asked):\n\n```\n{}\n```\n\nI hope that helps!"),
    "close prose": each("**Sentence:** see below\n{}\nLet me know if you need more."),
    "footer": lambda sentences: "\n\n".join([*sentences, "Parsed 2 sentences in 0.3 s\n"]),
}


def content(sentences):
    return [(s.problem, s.words, s.tags, s.all_arcs(), s.all_spans()) for s in sentences]


@pytest.mark.parametrize("way", [*QUIET, *NOISY])
@pytest.mark.parametrize("format", SENTENCES)
def test_what_surrounds_sentences_changes_nothing(format, way):
    clean, _ = read(each("{}")(SENTENCES[format]))
    text = (QUIET | NOISY)[way](SENTENCES[format])
    sentences, notes = read(text)
    assert [sentence.problem for sentence in clean] == [None, None]
    assert content(sentences) == content(clean)
    assert bool(notes) == (way in NOISY)
    lines = text.splitlines()
    for sentence in sentences:
        rows = sentence.source.split("\n")
        assert rows == lines[sentence.line - 1 :][: len(rows)]


@pytest.mark.parametrize("format", [name for name in SENTENCES if name != "bare auto"])
def test_a_comment_within_a_sentence(format):
    commented = [text.replace("\n", "\n<!-- checked -->\n", 1) for text in SENTENCES[format]]
    clean, _ = read(each("{}")(SENTENCES[format]))
    assert content(read(each("{}")(commented))[0]) == content(clean)


@pytest.mark.parametrize("format", ["gr", "stanford", "bare auto"])
@pytest.mark.parametrize("template", ["- {}", "1. {}", "The answer is `{}`.", "{} <!-- sure -->"])
def test_records_in_lists_and_in_prose(format, template):
    clean, _ = read(each("{}")(SENTENCES[format]))
    assert content(read(each_line(template)(SENTENCES[format]))[0]) == content(clean)


@pytest.mark.parametrize("way", [*QUIET, *NOISY])
def test_what_surrounds_pointers(way):
    trees = "[S [NP Owls/NNS] [VP hoot/VBP]]", "[S [NP Bats/NNS] [VP fly/VBP up/RP]]"
    Path("t.mrg").write_text("".join(map(penn, trees)))
    lines = ["t.mrg 0 1 gold hoot hoot.01 ----- 0:1-ARG0 1:0-rel"]
    lines += ["t.mrg 1 1 gold fly fly.01 ----- 0:1-ARG0 1:0,2:0-rel"]
    Path("gold.prop").write_text(each("{}")(lines))
    Path("system.prop").write_text((QUIET | NOISY)[way](lines))
    result = evaluate("gold.prop", "system.prop")
    assert counts(result) == counts(result, "predicates") == counts(result, "senses") == (2, 2, 2)


def test_props_as_a_markdown_table():
    table = "| lemma | role |\n|---|---|\n| - | (A0*) |\n| hoot | (V*) |\n"
    assert counts(compare("- (A0*)\nhoot (V*)\n", table)) == (1, 1, 1)


@pytest.mark.parametrize(
    ("text", "anchors"),
    [
        ("- (V*)\n- (A1*)\n", [0, 0]),
        ("- *\n- (A1*)\n", [0]),
        ("- *\n- *\n", []),
        ("- (V*) *\n- (A1* (A0*)\nfly *) (V*)\n", [0, 0, 2, 2]),
    ],
)
def test_allennlps_predicates_without_lemmas(text, anchors):
    (_, sentence), notes = read("- (A0*)\nhoot (V*)\n\n" + text)
    assert ([span.anchor for span in sentence.spans], sentence.problem, notes) == (
        anchors,
        None,
        [],
    )


def test_a_lemma_that_one_side_lacks_is_no_error():
    comparison = compare("open (V*)\n- (A1*)\n", "- (V*)\n- (A1*)\n")
    assert (counts(comparison, "senses"), list(comparison.iter_errors())) == ((1, 1, 1), [])


@pytest.mark.parametrize("between", ["", "score= -0.9\n"])
def test_depccgs_scores_and_further_parses(between):
    worse = OWLS.replace("NP 0 1", "N 0 1")
    text = (
        f"ID=0\nscore= -0.5\n{OWLS}\n{between}{worse}\n{between}{worse}\nID=1\nscore= -1\n{BATS}\n"
    )
    sentences, notes = read(text)
    assert content(sentences) == content(read(f"{OWLS}\n{BATS}\n")[0])
    assert [sentence.name for sentence in sentences] == ["0", "1"]
    assert len(notes) == 1 and "only the first is scored" in notes[0]


def test_a_derivation_pasted_with_no_break_spaces():
    assert content(read(OWLS.replace(" ", "\xa0") + "\n")[0]) == content(read(OWLS + "\n")[0])


def test_a_header_alone_is_named_as_the_cause():
    with pytest.raises(InputError, match="gold:1: no derivation follows the header"):
        compare(f"ID=1\nscore= -1\nID=2\n{OWLS}\n", OWLS + "\n")


def repaired(text):
    return list(Treebank([source(text, "file")], Notes(), repair=True))


@pytest.mark.parametrize(
    ("format", "old", "new"),
    [
        ("auto", r"S\NP>) )", r"S\NP>)"),
        ("auto", r"S\NP>) )", r"S\NP>) ) )"),
        ("auto", "N>) )", "N>)"),
        ("auto", "N>) )", "N>) ) )"),
        ("props", "(A0*)", "(A0*"),
        ("props", "(V*)", "(V*))"),
        ("gr", "The_0)", "The_0"),
        ("stanford", "The-1)", "The-1"),
        ("parg", "\n<\\s>", ""),
    ],
)
def test_unbalanced_brackets_fail_unless_repaired(format, old, new):
    clean = each("{}")(SENTENCES[format])
    text = clean.replace(old, new, 1)
    broken = read(text)[0][0]
    assert broken.problem and broken.fault == Fault.UNBALANCED
    first, second = sentences = repaired(text)
    assert content(sentences) == content(read(clean)[0])
    assert (first.fault, len(first.notes), second.fault) == (Fault.UNBALANCED, 1, None)
    assert first.source in text


def test_a_derivation_that_is_cut_off_keeps_its_whole_leaves():
    (sentence,) = repaired(OWLS[: OWLS.index("X hoot")] + "\n")
    assert (sentence.words, sentence.brackets) == (["Owls"], [("NP", 0, 1), ("S", 0, 1)])


def test_nodes_that_are_not_one_tree_are_not_repaired():
    (sentence,) = repaired(OWLS.removeprefix("(<T S 1 2> ") + "\n")
    assert sentence.problem and sentence.fault == Fault.UNBALANCED


def test_a_rule_number_of_thousands_of_digits_is_malformed():
    (sentence,), _ = read(f"eat_2 {VERB} 1 Owls_1 {'9' * 5000}\n")
    assert "the row is not word_1" in sentence.problem.message
