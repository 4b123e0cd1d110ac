"""Reading what was written gives the same trees, derivations, relations and roles."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import ROOT, SHARED, conllu, made, needs_shared, penn, read
from hypothesis import given
from strategies import pieces, randoms, tree

from misparse.core.formats.format import WriteError
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.roles.write_props import PropsLayout, write_props
from misparse.core.formats.treebank import Treebank
from misparse.core.model.items import Arc, Span
from misparse.core.model.sentence import Standoff
from misparse.core.model.shapes import TreeSentence
from misparse.core.support.notes import Notes
from misparse.core.support.source import Source

WORDS = [
    "net",
    "tore",
    "Owls",
    "é",
    "網",
    "a-1",
    "1\\/2",
    ",",
    ";",
    "%",
    "'s",
    "x_y",
    "3",
    "#",
    "=",
]
CATEGORIES = ["NP", "N", "S[dcl]\\NP", "(S[dcl]\\NP)/NP", "NP/N", "conj", ",", "(S\\NP)\\(S\\NP)"]
ROLES = ["ARG0", "ARG1", "ARGM-TMP", "R-ARG0"]
DATA = SHARED / "data"


def content(sentence, layers=("xpos", "pos", "lemma", "sense")):
    assert not sentence.problem, sentence.problem
    return (
        sentence.words,
        [sentence.layer(layer) for layer in layers],
        list(sentence.brackets) if isinstance(sentence, TreeSentence) else [],
        list(sentence.all_empty_nodes()),
        list(sentence.all_arcs()),
        Counter(sentence.all_spans()),
    )


def assert_round_trip(format, sentences, **arguments):
    """The source is taken away first, so that no writer can copy from it."""
    bare = [replace(sentence, source="") for sentence in sentences]
    again, _ = read(FORMATS[format].write_all(bare, **arguments), format)
    assert len(again) == len(sentences)
    for old, new in zip(sentences, again):
        assert content(new) == content(old)
    return again


def treebank(*paths, text=(), format=None):
    sources = [Source(str(path)) for path in paths]
    return Treebank(sources, Notes(), format, text=[Source(str(path)) for path in text])


def some_words(random, extra=()):
    return [random.choice([*WORDS, *extra]) for _ in range(random.randint(2, 8))]


def several(random, make):
    return [make() for _ in range(random.randint(1, 3))]


def random_tree(random, traces=False, tags=None):
    words = some_words(random)
    return read(tree(random, words, tags and [tags] * len(words), traces), "penn")[0][0]


@pytest.mark.parametrize("format", ["penn", "square"])
@given(random=randoms)
def test_trees_with_traces_and_function_tags(format, random):
    trees = several(random, lambda: random_tree(random, traces=True))
    if random.random() < 0.3:
        trees = [replace(each, name=f"s{number}") for number, each in enumerate(trees)]
    again = assert_round_trip(format, trees)
    assert [each.name for each in again] == [each.name for each in trees]


@given(randoms)
def test_sinica_trees(random):
    trees = several(random, lambda: random_tree(random, tags="Nab"))
    for each in trees:
        each.brackets = each.brackets[:-1]
        each.tags["role"] = [random.choice(["Head", "property"]) for _ in each.words]
    again = assert_round_trip("sinica", trees)
    assert [each.tags["role"] for each in again] == [each.tags["role"] for each in trees]


@given(randoms)
def test_discontinuous_trees(random):
    words = some_words(random)
    indexed = [f"{n}={word}" for n, word in enumerate(words)]
    trees, _ = read(tree(random, random.sample(indexed, len(words))), "discbracket")
    assert_round_trip("discbracket", trees)


@given(randoms)
def test_derivations(random):
    def derivation():
        words = some_words(random, ["(", ")", ">"])
        brackets = []

        def split(start, end):
            if end - start > 1:
                middle = random.randrange(start + 1, end)
                split(start, middle)
                split(middle, end)
                brackets.append((random.choice(CATEGORIES), start, end))
            if random.random() < 0.2:
                brackets.append((random.choice(CATEGORIES), start, end))

        split(0, len(words))
        tags = {"xpos": [random.choice(CATEGORIES) for _ in words], "pos": ["NN"] * len(words)}
        return made(words, tags, brackets=brackets, name=random.choice([None, "wsj_0001.1"]))

    assert_round_trip("auto", several(random, derivation))


def chain(random, words, labels):
    """Arcs that name every word. `labels` has pairs of a label and its slots."""
    arcs = []
    for word in range(1, len(words)):
        label, slots = random.choice(labels)
        arcs.append(Arc(label, word, random.randrange(word), slots))
    return arcs


@pytest.mark.parametrize("format", ["parg", "candc"])
@given(random=randoms)
def test_ccg_dependencies(format, random):
    def graph():
        words = some_words(random, ["(", ")"])
        arcs = chain(random, words, [("(S[dcl]\\NP)/NP", ("1",)), ("(S[dcl]\\NP)/NP", ("2",))])
        heads = {arc.head: arc.label for arc in arcs}
        return made(words, {"xpos": [heads.get(n, "_") for n in range(len(words))]}, arcs=arcs)

    assert_round_trip(format, several(random, graph))


@given(randoms)
def test_grammatical_relations(random):
    labels = [("ncsubj", ("_", "obj")), ("ncmod", ("poss", "_")), ("dobj", ("_", "_"))]
    if random.random() < 0.2:
        labels = [("nsubj", ("", "")), ("amod", ("", ""))]
    is_indexed, is_numbered = random.random() < 0.5, random.random() < 0.5

    def graph(number):
        words = ["first", *dict.fromkeys(some_words(random, ["(", ")"]))]
        standoff = Standoff(words, counted=is_indexed, indexed=is_indexed)
        name = str(number) if is_numbered else None
        return made(words, {}, arcs=chain(random, words, labels), standoff=standoff, name=name)

    assert_round_trip("gr", [graph(number) for number in range(1, 3)])


@given(randoms)
def test_stanford_dependencies(random):
    def graph():
        words = some_words(random, ["(", ")", "1\xa02"])
        arcs = chain(
            random, words, [("nsubj", ("", "")), ("prep_in", ("'", "")), ("a:b", ("", "''"))]
        )
        return made(words, {}, arcs=[Arc("root", 0, -1, ("", "")), *arcs])

    assert_round_trip("stanford", several(random, graph))


def with_roles(random, words, tags, on_heads=False, numbered=True):
    """A sentence with one or two predicates, whose arguments may be in several pieces."""
    lemmas, senses, spans = ["_"] * len(words), ["_"] * len(words), []
    for predicate in random.sample(range(len(words)), random.randint(1, 2)):
        lemmas[predicate], senses[predicate] = "tear", "tear.01" if numbered else "tear"
        spans.append(Span("V", predicate, predicate + 1, (), predicate))
        runs = {}
        for side in (range(predicate), range(predicate + 1, len(words))):
            for run in pieces(random, side, 1 if on_heads else 0.5):
                label = random.choice(ROLES)
                if not run or (label in runs and (on_heads or runs[label][-1][1] == run[0])):
                    continue
                runs.setdefault(label, []).append((run[0], run[-1] + 1))
        spans += [Span.of(label, each, predicate) for label, each in runs.items()]
    return made(words, {**tags, "lemma": lemmas, "sense": senses}, spans=spans)


@pytest.mark.parametrize("layout", PropsLayout)
@given(random=randoms)
def test_props(layout, random):
    is_2005, has_words = layout is PropsLayout.CONLL_2005, random.random() < 0.5

    def sentence():
        words = [word if has_words else f"⟨{n}⟩" for n, word in enumerate(some_words(random), 1)]
        tags = {} if is_2005 else {"xpos": ["NN"] * len(words)}
        return with_roles(random, words, tags, numbered=not is_2005)

    sentences = several(random, sentence)
    again, _ = read("".join(write_props(each, layout) + "\n\n" for each in sentences), "props")
    assert list(map(content, again)) == list(map(content, sentences))


@pytest.mark.parametrize("format", ["conll2009", "up"])
@given(random=randoms)
def test_roles_on_heads(format, random):
    has_words = format == "conll2009" or random.random() < 0.7

    def sentence():
        words = [word if has_words else f"⟨{n}⟩" for n, word in enumerate(some_words(random), 1)]
        roles = with_roles(random, words, {}, on_heads=True)
        if not has_words:
            return replace(roles, tags={"sense": roles.tags["sense"]})
        heads = [random.randrange(word) if word else -1 for word in range(len(words))]
        return made(
            words, roles.tags, spans=roles.spans, heads=heads, relations=["dep"] * len(words)
        )

    assert_round_trip(format, several(random, sentence))


def with_traces(*paths):
    trees = treebank(*paths)
    return [trees.readers[each.path].with_traces(each) for each in trees]


@given(randoms)
def test_pointers(random):
    texts = several(random, lambda: tree(random, some_words(random), traces=True))
    Path("trees.mrg").write_text("".join(texts), "utf-8")
    sentences = [with_roles(random, each.words, each.tags) for each in treebank("trees.mrg")]
    text = FORMATS["pointers"].write_all(sentences, with_traces("trees.mrg"))
    Path("roles.prop").write_text(text, "utf-8")
    assert list(map(content, treebank("roles.prop"))) == list(map(content, sentences))


def test_a_relative_pronoun_joins_the_chain_of_its_role():
    sentence = next(iter(treebank(ROOT / "sample_data/roles.prop")))
    text = FORMATS["pointers"].write(sentence, with_traces(ROOT / "sample_data/roles.mrg")[0])
    assert text.split("\n")[1] == (
        "roles.mrg 0 9 gold remarry remarry.01 ----- "
        "2:1,4:0,5:1*7:1-ARG0 2:1,4:0,5:1*7:1-LINK-SLC 9:0-rel"
    )


def test_the_head_of_a_phrase_follows_from_its_categories():
    text = (
        "ID=1\n(<T S[dcl] 1 2> (<T NP 1 2> (<L NP/N DT DT The NP/N>) (<L N NN NN net N>) ) "
        "(<T S[dcl]\\NP 0 2> (<L S[dcl]\\NP VB VB tore S[dcl]\\NP>) "
        "(<L (S\\NP)\\(S\\NP) RB RB again (S\\NP)\\(S\\NP)>) ) )"
    )
    assert FORMATS["auto"].write(read(text + "\n")[0][0]) == text


def test_brackets_in_words_are_escaped_and_fragments_stay_one_sentence():
    fragments = made(["f(x)", "[y]"], {"xpos": ["NN", "NN"]}, brackets=[("NP", 0, 1), ("NP", 1, 2)])
    assert FORMATS["penn"].write(fragments) == "( (NP (NN f-LRB-x-RRB-)) (NP (NN [y])))"
    assert FORMATS["square"].write(fragments) == "[ [NP [NN f-LRB-x-RRB-]] [NP [NN -LSB-y-RSB-]]]"


@pytest.mark.parametrize("format", ["candc", "gr", "stanford", "parg"])
def test_sentences_without_dependencies_keep_their_places(format):
    empty = made(["⟨1⟩"], {}, standoff=Standoff(["⟨1⟩"], counted=False))
    assert_round_trip(format, [empty, empty])


TREE = penn("[S [NP the/DT net/NN] tore/VBD again/RB]")
ABC = made(["a", "b", "c"], {"xpos": ["X"] * 3})
PREDICATE = made(ABC.words, {"sense": ["a.01", "_", "_"]}, spans=[])


@pytest.mark.parametrize(
    ("format", "sentence", "reason"),
    [
        ("penn", "(S (VP (V 0=a) (V 2=c)) (N 1=b))\n", "VP has a gap"),
        ("penn", made(ABC.words, ABC.tags, brackets=[("NP", 0, 2), ("VP", 1, 3)]), "not a tree"),
        ("penn", made(ABC.words, ABC.tags, brackets=[("N P", 0, 3)]), "label 'N P'"),
        ("penn", conllu("a/X/0/root b/X/1/dep"), "no place for its heads"),
        ("discbracket", "(S (NP (-NONE- *)) (VB go))\n", "empty nodes"),
        ("sinica", penn("[S [NP 3:30/CD]]"), "word '3:30'"),
        ("auto", TREE, "no binary derivation"),
        ("parg", TREE, "no place for its phrases"),
        ("candc", "root(ROOT-0, a-1)\n", "no CCG dependency"),
        ("gr", "root(ROOT-0, a-1)\n", "no root"),
        ("stanford", "1\n(dobj tore net)\n", "no positions"),
        ("props", ABC, "no semantic roles"),
        (
            "props",
            replace(PREDICATE, spans=[Span("A0", 0, 2, (), 0), Span("V", 1, 3, (), 0)]),
            "column",
        ),
        ("up", replace(PREDICATE, spans=[Span("A0", 1, 3, (), 0)]), "several words"),
        ("pointers", ABC, "need the tree"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(format, sentence, reason):
    sentences = read(sentence)[0] if isinstance(sentence, str) else [sentence]
    with pytest.raises(WriteError, match=rf"^\w+:1: .*{reason}"):
        FORMATS[format].write_all(sentences)


@pytest.mark.parametrize(
    "pattern", ["*.mrg", "*.discbracket", "*.auto", "*.parg", "*.deps", "*.gr", "*.sd", "*conll09"]
)
def test_the_samples(pattern):
    paths = list((ROOT / "sample_data").glob(pattern))
    assert paths
    for file in map(treebank, paths):
        assert_round_trip(file.format, [each for each in file if not each.problem])


@needs_shared
@pytest.mark.parametrize(
    ("format", "pattern"),
    [
        ("penn", "data/biomedical/gold.mrg"),
        ("square", "data/roles/masc/trees/11*.mrg"),
        ("discbracket", "data/discontinuous/*.discbracket"),
        ("auto", "data/ccg/*.auto"),
        ("parg", "data/ccg/*.parg"),
        ("gr", "data/relations/*.gr"),
        ("gr", "cases/rasp-*/system.*"),
        ("props", "data/roles/masc/gold.props"),
        ("props", "data/roles/masc/gold_conll/11*"),
        ("props", "data/roles/*.gold_conll"),
        ("props", "data/roles/edge-cases/*.props"),
        ("conll2009", "data/roles/conll2009/*.conll09"),
        ("up", "data/roles/universal-propositions.conllu"),
    ],
)
def test_real_files(format, pattern):
    paths = list(SHARED.glob(pattern))
    assert paths
    for path in paths:
        file = treebank(path, format="props" if format == "props" else None)
        assert_round_trip(format, [each for each in file if not each.problem])


@needs_shared
def test_real_trees_keep_every_bracket_and_trace():
    trees = with_traces(*DATA.glob("roles/masc/trees/*.mrg"))
    assert len(trees) > 1000
    for each in trees:
        written = FORMATS["penn"].write(replace(each, source=""))
        assert "".join(written.split()) == "".join(each.source.split())


@needs_shared
def test_real_dependency_trees_as_stanford_dependencies():
    trees = [
        each for each in treebank(DATA / "english/gold.conllu") if " " not in "".join(each.words)
    ]
    again, _ = read(
        FORMATS["stanford"].write_all(
            made(t.words, {}, heads=t.heads, relations=t.relations) for t in trees
        )
    )
    assert [each.words for each in again] == [each.words for each in trees]
    for old, new in zip(trees, again):
        assert [arc._replace(slots=()) for arc in new.arcs] == old.all_arcs()


@needs_shared
def test_real_pointers():
    paths = list(DATA.glob("roles/masc/prop/11*.prop"))
    assert paths
    for path in paths:
        trees = DATA / f"roles/masc/trees/{path.stem}.mrg"
        sentences = list(treebank(path))
        text = FORMATS["pointers"].write_all(sentences, with_traces(trees))
        Path("roles.prop").write_text(text, "utf-8")
        again = treebank("roles.prop", text=[trees])
        assert list(map(content, again)) == list(map(content, sentences))
