"""An error's class does not depend on the notation that it is written in."""

import json
import pickle

import pytest
from helpers import SHARED, classes, compare, conllu, needs_shared, penn, read

from misparse.core.errors.classes import Blame, Direction, ErrorClass
from misparse.core.formalisms.tags.explainer import character_diff


def as_text(sentences):
    """Write dependency trees as `nsubj(ate-2, I-1)`."""
    lines = []
    for sentence in sentences:
        words = ["ROOT", *sentence.words]
        for number, (head, relation) in enumerate(zip(sentence.heads, sentence.relations), 1):
            lines.append(f"{relation}({words[head + 1]}-{head + 1}, {words[number]}-{number})\n")
        lines.append("\n")
    return "".join(lines)


def changed(sentence, changes):
    """Return a sentence as CoNLL, and again with some words given another `head/relation`."""
    words = sentence.split()
    for number, arc in changes.items():
        form, tag, *_ = words[number - 1].split("/")
        words[number - 1] = f"{form}/{tag}/{arc}"
    return conllu(sentence), conllu(" ".join(words))


# The class, gold in Stanford's labels, the parser's mistakes, and the same pair as trees.
CASES = [
    (
        "pp-attachment",
        "eat/VB/0/root fish/NN/1/dobj at/IN/1/prep dawn/NN/3/pobj",
        {3: "2/prep"},
        "[VP eat/VB [NP fish/NN] [PP at/IN [NP dawn/NN]]]",
        "[VP eat/VB [NP [NP fish/NN] [PP at/IN [NP dawn/NN]]]]",
    ),
    (
        "pp-attachment",  # between two conjuncts
        "nets/NNS/0/root and/CC/1/cc sails/NNS/1/conj from/IN/1/prep Hull/NNP/4/pobj",
        {4: "3/prep"},
        "[NP [NP [NP nets/NNS] and/CC [NP sails/NNS]] [PP from/IN [NP Hull/NNP]]]",
        "[NP [NP nets/NNS] and/CC [NP [NP sails/NNS] [PP from/IN [NP Hull/NNP]]]]",
    ),
    (
        "relative-clause-genitive",
        "son/NN/0/root of/IN/1/prep kings/NNS/2/pobj who/WP/5/nsubj ruled/VBD/3/rcmod",
        {5: "1/rcmod"},
        "[NP [NP son/NN] [PP of/IN [NP [NP kings/NNS] [SBAR [WHNP who/WP] [S [VP ruled/VBD]]]]]]",
        "[NP [NP son/NN] [PP of/IN [NP kings/NNS]] [SBAR [WHNP who/WP] [S [VP ruled/VBD]]]]",
    ),
    (
        "relative-clause",
        "men/NNS/0/root in/IN/1/prep boats/NNS/2/pobj sunk/VBN/3/partmod",
        {4: "1/partmod"},
        "[NP [NP men/NNS] [PP in/IN [NP [NP boats/NNS] [VP sunk/VBN]]]]",
        "[NP [NP men/NNS] [PP in/IN [NP boats/NNS]] [VP sunk/VBN]]",
    ),
    (
        "clause-attachment",
        "say/VB/0/root go/VB/1/ccomp if/IN/4/mark asked/VBN/2/advcl",
        {4: "1/advcl"},
        "[VP say/VB [S [VP go/VB [SBAR if/IN [S [VP asked/VBN]]]]]]",
        "[VP say/VB [S [VP go/VB]] [SBAR if/IN [S [VP asked/VBN]]]]",
    ),
    (
        "modifier-attachment",
        "say/VB/0/root go/VB/1/ccomp slowly/RB/2/advmod",
        {3: "1/advmod"},
        "[VP say/VB [S [VP go/VB [ADVP slowly/RB]]]]",
        "[VP say/VB [S [VP go/VB]] [ADVP slowly/RB]]",
    ),
    (
        "np-attachment",
        "say/VB/0/root go/VB/1/ccomp today/NN/2/tmod",
        {3: "1/tmod"},
        "[VP say/VB [S [VP go/VB [NP today/NN]]]]",
        "[VP say/VB [S [VP go/VB]] [NP today/NN]]",
    ),
    (
        "coordination",
        "men/NNS/0/root in/IN/1/prep boats/NNS/2/pobj and/CC/3/cc carts/NNS/3/conj",
        {4: "1/cc", 5: "1/conj"},
        "[NP [NP men/NNS] [PP in/IN [NP [NP boats/NNS] and/CC [NP carts/NNS]]]]",
        "[NP [NP [NP men/NNS] [PP in/IN [NP boats/NNS]]] and/CC [NP carts/NNS]]",
    ),
    (
        "np-internal",
        "the/DT/4/det fish/NN/3/nn market/NN/4/nn bell/NN/0/root",
        {2: "4/nn"},
        "[NP the/DT [NML fish/NN market/NN] bell/NN]",
        "[NP the/DT fish/NN market/NN bell/NN]",
    ),
    (
        "np-boundary",
        "mend/VB/0/root that/DT/4/det old/JJ/4/amod net/NN/1/dobj",
        {2: "1/iobj"},
        "[VP mend/VB [NP that/DT old/JJ net/NN]]",
        "[VP mend/VB that/DT [NP old/JJ net/NN]]",
    ),
    ("np-boundary", "the/DT/2/det tide/NN/3/nsubj turns/VBZ/0/root", {1: "3/det"}, None, None),
    ("argument-adjunct", "left/VBD/0/root Friday/NNP/1/tmod", {2: "1/dobj"}, None, None),
    ("core-argument", "is/VBZ/0/root rain/NN/1/attr", {2: "1/nsubj"}, None, None),
    ("label", "go/VB/0/root oh/UH/1/discourse", {2: "1/dobj"}, None, None),
    ("clause-or-phrase", "dogs/NNS/2/nsubj bark/VBP/0/root", {1: "0/root", 2: "1/dep"}, None, None),
    ("root", "oh/UH/2/discourse go/VB/0/root", {1: "0/root", 2: "1/dep"}, None, None),
]


@pytest.mark.parametrize(("class_", "sentence", "changes", "gold_tree", "system_tree"), CASES)
def test_the_same_error_in_each_notation(class_, sentence, changes, gold_tree, system_tree):
    files = changed(sentence, changes)
    assert classes(*files, scheme="stanford") == [class_]
    texts = [as_text(read(file)[0]) for file in files]
    assert classes(*texts, scheme="stanford") == [class_]
    if gold_tree:
        assert classes(penn(gold_tree), penn(system_tree)) == [class_]


@pytest.mark.parametrize(
    ("class_", "sentence", "changes"), [case[:3] for case in CASES if case[2].get(1) != "0/root"]
)
def test_a_graph_gives_the_class_that_a_tree_does(class_, sentence, changes):
    second_head = "dep(" + sentence.split("/")[0] + "-1, it-9)\nxsubj(it-10, it-9)\n\n"
    texts = [as_text(read(file)[0])[:-1] + second_head for file in changed(sentence, changes)]
    assert classes(*texts, scheme="stanford") == [class_]


def test_a_wrong_root_is_owned_where_the_text_has_no_arc_for_it():
    (error,) = compare("nsubj(bark-2, dogs-1)\n", "dep(dogs-1, bark-2)\n").iter_errors()
    assert (error.class_, len(error.missing), len(error.extra)) == ("clause-or-phrase", 1, 1)


def as_conll(sentences, with_tags):
    lines = []
    for sentence in sentences:
        tags = sentence.layer("upos") if with_tags else sentence.layer("none")
        for number, row in enumerate(zip(sentence.words, tags, sentence.heads, sentence.relations)):
            word, tag, head, relation = row
            lines.append(f"{number + 1}\t{word}\t_\t{tag}\t_\t_\t{head + 1}\t{relation}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


@needs_shared
@pytest.mark.parametrize(("with_tags", "least_agreement"), [(False, 1), (True, 0.88)])
def test_a_real_parser_as_text_and_as_conll(with_tags, least_agreement):
    """The text has no tags, so a CoNLL file that has them knows more, such as a mistagged verb."""
    gold, system = (
        read((SHARED / "data/english" / name).read_text("utf-8"))[0]
        for name in ("gold.conllu", "large-model.conllu")
    )
    # The two metrics differ on punctuation and on subtypes, so neither may be wrong here.
    kept = []
    for pair in zip(gold, system):
        for sentence in pair:
            sentence.relations = [relation.split(":")[0] for relation in sentence.relations]
        for word, relations in enumerate(zip(pair[0].relations, pair[1].relations)):
            if "punct" in relations:
                pair[1].heads[word], pair[1].relations[word] = pair[0].heads[word], relations[0]
        if not pair[1].structure_fault() and not any(" " in word for word in pair[0].words):
            kept.append(pair)

    def found(files):
        errors = compare(*files, scheme="ud").iter_errors()
        return {(e.sentence, e.gold.word, e.class_) for e in errors if e.missing}

    in_text = found([as_text(side) for side in zip(*kept)])
    in_conll = found([as_conll(side, with_tags) for side in zip(*kept)])
    assert len(in_conll) > 1000
    assert len(in_text & in_conll) / max(len(in_text), len(in_conll)) >= least_agreement


@pytest.mark.parametrize(
    ("member", "text"),
    [(ErrorClass.PP_ATTACHMENT, "pp-attachment"), (Direction.HIGH, "high"), (Blame.BOTH, "both")],
)
def test_the_enums_behave_as_plain_strings(member, text):
    assert (repr(member), f"{member}", json.dumps(member)) == (repr(text), text, f'"{text}"')
    assert {text: 1}[member] == 1
    assert pickle.loads(pickle.dumps(member)) is member


def test_many_errors_do_not_each_copy_a_very_long_word():
    head = "x" * 100_000
    gold, system = (
        conllu(f"{head}/VERB/0/root " + " ".join([f"fish/NOUN/1/{relation}"] * 20))
        for relation in ("obl", "advmod")
    )
    errors = list(compare(gold, system).iter_errors())
    assert len(errors) == 20
    assert sum(len(error.explanation) for error in errors) < len(head)


def test_very_long_labels_are_compared_by_their_ends():
    start, end = "ab" * 200_000, "cd" * 200_000
    assert character_diff(f"{start}X{end}", f"{start}YZ{end}") == f"{start}⟦X→YZ⟧{end}"
    assert character_diff(start, end) is None
