"""What is written as CoNLL-U, tags, supertags or labels is read back as the same sentences."""

from dataclasses import replace

import pytest
from helpers import SHARED, conllu, made, needs_shared, read
from hypothesis import given
from hypothesis import strategies as st

from misparse.core.formats.format import WriteError
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.treebank import Treebank
from misparse.core.model.items import NOWHERE, ROOT
from misparse.core.model.sentence import EmptyNode, Multiword
from misparse.core.model.shapes import DependencySentence
from misparse.core.support.notes import Notes
from misparse.core.support.source import Source

AWKWARD = ['"', '"so', "#", "_", "1", "1-2", "<", "|", "a|b", "1/2", ",", ";", ".", "%", "(", "``"]
WORDS = st.sampled_from(AWKWARD) | st.text("abZé网ש'-", min_size=1, max_size=5)
SPACED_WORDS = WORDS | st.just("New York")
TAGS = st.sampled_from(["NN", "PRP$", "''", ",", "#", "-LRB-", r"(S[dcl]\NP)/NP", "n"])
FIELDS = st.sampled_from(["_", "X", "Case=Nom|Number=Sing", "2:nsubj|1.1:obj", "a b"])


def contents(sentences):
    return [
        (
            each.words,
            each.tags,
            each.comments,
            list(each.multiwords),
            list(each.all_arcs()),
            list(each.all_empty_nodes()),
            list(each.extra_rows) if isinstance(each, DependencySentence) else [],
        )
        for each in sentences
    ]


@st.composite
def tagged(draw, words, layers, longest=6):
    forms = draw(st.lists(words, min_size=1, max_size=longest))
    return made(forms, {layer: [draw(tags) for _ in forms] for layer, tags in layers.items()})


@st.composite
def dependency_trees(draw):
    layers = dict.fromkeys(["lemma", "upos", "xpos", "feats", "deps", "misc"], FIELDS | WORDS)
    text = draw(tagged(SPACED_WORDS, layers))
    tree = made(text.words, text.tags, heads=[])
    length = len(tree.words)
    tree.heads = [draw(st.integers(ROOT, length - 1) | st.just(NOWHERE)) for _ in tree.words]
    tree.relations = [draw(st.sampled_from(["root", "nmod:poss", "_"])) for _ in tree.words]
    comments = ["# sent_id = a-1\n", '# text = "Yes", she said;\n', "# newpar\n"]
    tree.comments = "".join(draw(st.lists(st.sampled_from(comments), unique=True)))
    tree.multiwords, tree.empty_nodes, tree.extra_rows = [], [], []
    for position in range(length + 1):
        for number in range(1, draw(st.sampled_from([0, 0, 1, 2])) + 1):
            form, tag = draw(WORDS), draw(TAGS)
            tree.empty_nodes.append(EmptyNode(form, tag, position))
            row = [f"{position}.{number}", form, "go", tag, "_", "_", "_", "_", "1:conj", "_"]
            tree.extra_rows.append(row)
        if position % 2 == 0 and position + 2 <= length and draw(st.booleans()):
            form = draw(WORDS)
            tree.multiwords.append(Multiword(form, position, position + 2))
            id = f"{position + 1}-{position + 2}"
            tree.extra_rows.append([id, form, *"_______", "SpaceAfter=No"])
    return tree


SENTENCES = {
    "conllu": dependency_trees(),
    "tags": tagged(SPACED_WORDS, {"xpos": TAGS}),
    "supertags": tagged(WORDS, {"pos": TAGS, "xpos": TAGS}),
    "labels": tagged(SPACED_WORDS, {"xpos": TAGS | st.just("sailing ship")}, longest=1),
}


@pytest.mark.parametrize("format", SENTENCES)
@given(data=st.data())
def test_reading_what_was_written_gives_the_same_sentences(format, data):
    sentences = data.draw(st.lists(SENTENCES[format], min_size=1, max_size=3))
    again, _ = read(FORMATS[format].write_all(sentences), format)
    assert contents(again) == contents(sentences)


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "english/gold.conllu",
        "german/from-raw-text.conllu",
        "chinese/gold.conllu",
        "history/Latvian-LVTB.new.conllu.gz",
        "tags/gold.tags",
        "ranked/gold.tsv",
    ],
)
def test_a_real_file_is_written_as_it_was(name):
    file = Source(str(SHARED / "data" / name))
    treebank = Treebank([file], Notes())
    sentences = [replace(each, source="") for each in treebank]
    text = FORMATS[treebank.format].write_all(sentences)
    assert text.rstrip("\n").split("\n") == "".join(file.chunks()).rstrip("\n").split("\n")


@needs_shared
def test_the_leaves_of_real_derivations_are_written_as_supertags():
    derivations = Treebank([Source(str(SHARED / "data/ccg/en.gold.auto"))], Notes())
    leaves = [
        made(each.words, {"xpos": each.tags["xpos"], "pos": each.tags["pos"]})
        for each in derivations
    ]
    assert contents(read(FORMATS["supertags"].write_all(leaves))[0]) == contents(leaves)


def test_another_table_is_written_in_the_standard_columns():
    text = "# global.columns = SENT_ID ID FORM UPOS HEAD DEPREL\ns1\t1\tGo\tVERB\t0\troot\n\n"
    expected = "# sent_id = s1\n" + conllu("Go/VERB/0/root")
    assert FORMATS["conllu"].write_all(read(text)[0]) == expected


def test_labels_without_items_are_written_alone():
    assert FORMATS["labels"].write_all(read("ship\nboat\n", "labels")[0]) == "ship\nboat\n"


@pytest.mark.parametrize(
    ("format", "unfit", "reason"),
    [
        ("conllu", made(["a"], {}, brackets=[("NP", 0, 1)]), "no place for its phrases"),
        ("conllu", made(["a\tb"], {}), "cannot stand in a cell"),
        ("conllu", made(["a"], {}, heads=[4], relations=["dep"]), "outside the sentence"),
        ("conllu", made(['"a,b"'], {}), "read back as"),
        ("tags", made(["a"], {"xpos": ["DT"], "lemma": ["a"]}), "its lemma layer"),
        ("tags", made(["a"], {"xpos": ["D T"]}), "has a space"),
        ("tags", made(["Word", "a"], {"xpos": ["POS", "DT"]}), "read back as"),
        ("supertags", made(["New York"], {"xpos": ["NP"]}), "has a space"),
        ("supertags", made(["a"], {"xpos": ["S|NP"]}), "has a bar"),
        ("labels", made(["a", "b"], {"xpos": ["x", "y"]}), "it has 2 words"),
        ("labels", made([], {}), "no words"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_by_line(format, unfit, reason):
    with pytest.raises(WriteError, match=f"made:1: .* as {format}: .*{reason}"):
        FORMATS[format].write_all([unfit])
