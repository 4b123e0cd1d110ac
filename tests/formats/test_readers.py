import bz2
import gzip
import lzma
import unicodedata
from pathlib import Path

import pytest
import strategies
from helpers import DEPS, TAGS, TREES, compare, conllu, counts, penn, read, run
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from misparse import InputError
from misparse.core.model.items import ROOT
from misparse.core.support import source as source_module

TREE = "( (S (NP-SBJ-1 (NNS Nets)) (VP (VBD tore) (NP (-NONE- *-1))) (. .)))"
ROWS = conllu("Nets/NOUN/2/nsubj tore/VERB/0/root", "Tides/NOUN/2/nsubj turn/VERB/0/root")


def analyses(text):
    return [(s.words, s.tags, s.all_spans(), s.all_arcs()) for s in read(text)[0]]


def test_a_tree_keeps_its_function_tags_traces_and_source():
    (tree,), notes = read(f"\n\n{TREE}\n")
    assert tree.words == ["Nets", "tore", "."]
    assert tree.brackets == [("NP-SBJ-1", 0, 1), ("VP", 1, 2), ("S", 0, 3), ("", 0, 3)]
    assert tree.empty_nodes == [("*-1", "-NONE-", 2)]
    assert (tree.line, tree.source, notes) == (3, TREE, [])


def test_conllu_keeps_multiwords_empty_nodes_and_enhanced_arcs():
    rows = ["# sent_id = x", "1-2 zum _ _ _ _ _ _ _ _", "1 zu zu ADP _ _ 3 case 3:case _"]
    rows += ["2 dem der DET _ _ 3 det 3:det _", "2.1 geht _ VERB _ _ _ _ 0:root _"]
    rows += ["3 Kai Kai NOUN _ _ 0 root 2.1:obl _"]
    text = "\n".join([rows[0], *(row.replace(" ", "\t") for row in rows[1:])])
    (sentence,), notes = read(text)
    assert (sentence.words, sentence.tokens()) == (["zu", "dem", "Kai"], ["zum", "Kai"])
    assert sentence.heads == [2, 2, ROOT]
    assert sentence.empty_nodes == [("geht", "VERB", 2)]
    assert sentence.tags["deps"] == ["3:case", "3:det", "2.1:obl"]
    assert (sentence.comment("sent_id"), sentence.source, notes) == ("x", text, [])


@given(strategies.randoms, st.integers(10, 200))
def test_trees_read_as_nltk_reads_them_in_any_layout(random, margin):
    lines = [strategies.tree(random, s) for s in strategies.segmentation(random, "abcdefghijkl")]
    trees = list(map(Tree.fromstring, lines))
    indented = "".join(tree.pformat(margin) + "\n" * random.randint(1, 3) for tree in trees)
    sentences = read(indented)[0]
    assert [list(zip(s.words, s.tags["xpos"])) for s in sentences] == [t.pos() for t in trees]
    assert analyses(indented) == analyses("".join(lines))
    for sentence in sentences:
        assert "\n".join(indented.split("\n")[sentence.line - 1 :]).startswith(sentence.source)


@given(strategies.treebank_pairs(), st.integers(200, 400))
def test_where_chunks_end_makes_no_difference(pair, size):
    text = pair[0].replace("a", "é").replace("\n", "\r\n")
    whole = read(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source_module, "CHUNK", size)
        assert read(text) == whole


SAVED_AS = {
    "with a byte order mark": lambda text: "\ufeff" + text,
    "with CRLF": lambda text: text.replace("\n", "\r\n"),
    "with CR": lambda text: text.replace("\n", "\r"),
    "with no last newline": str.rstrip,
    "with empty lines above and below": lambda text: f"\n\n\n{text}\n\n\n",
    "with spaces at line ends": lambda text: text.replace("\n", "  \n"),
    "with tabs at line ends": lambda text: text.replace("\n", "\t\t\n"),
    "under a log line": lambda text: "Loading model (1.2 s) ... done\n" + text,
    "under a long log": lambda text: "INFO loading the next shard\n" * 4000 + text,
    "in a code fence": lambda text: f"Here is the parse:\n\n```text\n{text.rstrip()}\n```\n",
    "indented": lambda text: "".join(f"    {line}\n" for line in text.split("\n")),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize(
    "path", [TREES[0], TREES[2], DEPS[0], TAGS[0]], ids=lambda path: Path(path).name
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(path, way):
    text = Path(path).read_text("utf-8")
    assert analyses(SAVED_AS[way](text)) == analyses(text)


def test_trees_that_lost_their_indentation():
    text = Path(TREES[0]).read_text("utf-8")
    assert analyses("\n".join(line.strip() for line in text.split("\n"))) == analyses(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{TREE} {TREE}",
        f"1. {TREE}\n2. {TREE}",
        f"<S ID=1>\n{TREE}\n</S>\n<S ID=2>\n{TREE}\n</S>",
        f"*x* Copyright (C) someone *x*\n{TREE}\n# next (second)\n {TREE}",
        f"{TREE}\n" + TREE.replace("(", "( ").replace(")", " )"),
    ],
)
def test_two_trees_among_other_things(text):
    assert analyses(text) == analyses(f"{TREE}\n{TREE}")


def test_a_comment_and_then_one_tree_with_no_last_newline():
    assert analyses(f"# one\n{TREE}") == analyses(TREE)


def test_words_with_brackets_and_spaces():
    (tree,), notes = read("(NP (-LRB- () (NN f(x)) (NN ice cream) (NN 5\u2009mg) (-RRB- )))")
    assert tree.words == ["-LRB-", "f-LRB-x-RRB-", "ice cream", "5\u2009mg", "-RRB-"]
    assert notes == ["file:1: round brackets in words read as -LRB- and -RRB-"]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("(S (NP (NN a)", "2 of its brackets still open"),
        ("(S (NP (NN a))))", "more closing brackets"),
        ("(S (NP (DT a) net))", "'net' stands outside"),
        ("(S (NP) (VP (VB go)))", "(NP) should hold a tag and a word"),
        ("(())", "the tree is empty"),
    ],
)
def test_a_broken_tree_spares_its_neighbours(broken, cause):
    before, middle, after = read(f"{TREE}\n{broken}\n{TREE}\n")[0]
    assert before.words == after.words == ["Nets", "tore", "."]
    assert str(middle.problem).startswith("file:2: ") and cause in middle.problem.message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2\tturn", "3\tturn", "gold:5: ID '3' stands where 2 should"),
        ("0\troot\t_\t_\n\n1", "9\troot\t_\t_\n\n1", "gold:2: HEAD '9' is no word"),
        ("2\tnsubj", "-1\tnsubj", "gold:1: HEAD '-1' is no word"),
        ("2\tnsubj", "_\tnsubj", "gold:1: the word has no HEAD"),
        ("turn\t_\tVERB\t_\t_", "turn", "gold:5: the row has 6 columns, not 10"),
        ("2\tnsubj\t_\t_", "2", "gold:1: the row has 7 columns, not 10"),
        ("1\tTides", "1-3\tx" + "\t_" * 8 + "\n1\tTides", "gold:4: the multiword token 1-3 runs"),
    ],
)
def test_malformed_gold_is_refused_by_line(old, new, message):
    with pytest.raises(InputError, match=message):
        compare(ROWS.replace(old, new), ROWS)


def test_a_row_that_lost_a_middle_column_is_not_misread():
    broken = ROWS.replace("Tides\t_\tNOUN", "Tides\tNOUN")
    assert str(read(broken)[0][1].problem).startswith("file:4: ")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            ROWS.replace("\t", "   "),
            "file:1: spaces read as column separators (and 1 more like it)",
        ),
        (
            ROWS.replace("\t_\t_\n", "\n"),
            "file:1: read as the first eight CoNLL columns (and 1 more like it)",
        ),
        (
            ROWS.replace("\n\n", "\n", 1),
            "file:3: no empty line before this sentence; a new one starts here",
        ),
    ],
)
def test_a_slip_with_one_reading_is_read_with_a_note(text, note):
    assert analyses(text) == analyses(ROWS)
    assert read(text)[1] == [note]


@pytest.mark.parametrize(
    "text",
    [
        "#\t#\n1/2\tCD\n(\t-LRB-\n\n1\tCD\nok_go\tUH\n",
        "# made by a tagger\n#   #\n1/2 CD\n(   -LRB-\n \n1   CD\nok_go UH",
        "#/# 1/2/CD (/-LRB-\n\n1/CD ok_go/UH\n",
        "#_# 1/2_CD (_-LRB-\n1_CD  ok_go_UH\n",
    ],
    ids=["tabs", "spaces", "slashes", "underscores"],
)
def test_tagged_text(text):
    found = [list(zip(s.words, s.tags["xpos"])) for s in read(text)[0]]
    assert found == [[("#", "#"), ("1/2", "CD"), ("(", "-LRB-")], [("1", "CD"), ("ok_go", "UH")]]


@pytest.mark.parametrize("text", ["a\tDT\n\nb\tNN\nc\n\nd\tNN\n", "a/DT\n\n\nb/NN c\nd/NN\n"])
def test_a_word_with_no_tag_is_named_by_line(text):
    assert str(read(text)[0][1].problem) == "file:4: 'c' is not one word and its tag"


def test_empty_fields_padding_and_declared_columns():
    assert analyses(ROWS.replace("_", "")) == analyses(ROWS.replace("\t", " \t ")) == analyses(ROWS)
    plus = "# global.columns = ID FORM HEAD DEPREL UPOS\n"
    plus += "1\tNets\t2\tnsubj\tNOUN\n2\ttore\t0\troot\tVERB\n"
    assert analyses(plus) == analyses(ROWS)[:1]


@given(strategies.treebank_pairs(), strategies.randoms, st.text("()\t\n -_.#0129²x", max_size=6))
def test_damage_gives_a_result_or_a_located_message(pair, random, noise):
    texts = list(pair)
    side = random.randrange(2)
    start = random.randrange(len(texts[side]))
    texts[side] = texts[side][:start] + noise + texts[side][start + random.randrange(9) :]
    try:
        comparison = compare(*texts)
    except InputError as error:
        assert error.note.path in ("gold", "system") and error.note.line >= 1
    else:
        correct, gold, _ = counts(comparison)
        assert sum(len(error.missing) for error in comparison.iter_errors()) == gold - correct


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".BZ2", bz2), (".xz", lzma)])
def test_compressed_files(suffix, module):
    Path(f"gold{suffix}").write_bytes(module.compress(Path(DEPS[0]).read_bytes()))
    expected = run("score", *DEPS[:2], "--format", "json").stdout
    assert run("score", f"gold{suffix}", DEPS[1], "--format", "json").stdout == expected
    Path(f"cut{suffix}").write_bytes(Path(f"gold{suffix}").read_bytes()[:300])
    assert run("score", f"cut{suffix}", DEPS[1]).stderr.startswith(f"cut{suffix}: cannot be read")


def test_a_folder_is_its_files_in_order():
    Path("gold/01").mkdir(parents=True)
    Path("gold/01/b.mrg").write_text(penn("[S [NP Tides/NNS] [VP turn/VBP]]"))
    Path("gold/01/a.mrg").write_text(TREE)
    Path("gold/.DS_Store").write_bytes(b"\xff\x00")
    Path("system").write_text(TREE + "\n" + penn("[S [NP Tides/NNS] [VP turn/VBP]]"))
    assert "F1 100.00 · 2 of 2 sentences" in run("score", "gold", "system").stdout


def test_another_encoding_is_refused_by_line_until_it_is_named():
    text = ROWS.replace("turn", "café")
    Path("gold").write_text(unicodedata.normalize("NFD", text), "utf-8")
    Path("system").write_text(text, "cp1252")
    refused = run("score", "gold", "system")
    assert refused.exit_code == 2 and refused.stderr.startswith("system:5: not UTF-8 text")
    assert "LAS 100.00" in run("score", "gold", "system", "--encoding", "utf-8,cp1252").stdout
    assert run("score", "gold", "system", "--encoding", "rot13").exit_code == 2


def test_depth_and_length_beyond_any_stack():
    deep = "(S " * 1500 + "(NN a) (NN b)" + ")" * 1500
    assert counts(compare(deep, deep.replace("(S ", "(NP ", 1))) == (1499, 1500, 1500)
    chain = " ".join(f"w{n}/NOUN/{n}/dep" for n in range(2000))
    comparison = compare(conllu(chain), conllu(chain.replace("/1000/", "/7/")))
    assert counts(comparison) == (1999, 2000, 2000) and len(list(comparison.iter_errors())) == 1
