"""Each side of a pair has its reader's shape, even if its parse is missing, broken or cut up."""

import pytest
from helpers import compare, conllu, made, penn

from misparse.core.model.items import Span
from misparse.core.model.shapes import (
    DependencySentence,
    GraphSentence,
    SpanSentence,
    TreeSentence,
)

TREE = penn("[S [NP nets/NNS] [VP tore/VBD]]")
OTHER_TREE = penn("[S [NP owls/NNS] [VP hoot/VBP]]")
ARCS, OTHER_ARCS = "nets/NOUN/2/nsubj tore/VERB/0/root", "owls/NOUN/2/nsubj hoot/VERB/0/root"
DISCONTINUOUS = "(S (NP (NNS 0=nets)) (VP (VBD 1=tore)))\n"
STANFORD = "nsubj(tore-2, nets-1)\nroot(ROOT-0, tore-2)\n\n"
ROLES = "-\t(A0*)\ntear\t(V*)\n\n"


@pytest.mark.parametrize(
    ("gold", "system", "shape"),
    [
        (TREE + OTHER_TREE, TREE, TreeSentence),
        (TREE + OTHER_TREE, TREE + "(S (NP (NNS owls)\n", TreeSentence),
        (TREE + OTHER_TREE, DISCONTINUOUS, SpanSentence),
        (TREE + OTHER_TREE, DISCONTINUOUS + "(S (NP (NNS 0=owls)\n", SpanSentence),
        (TREE + OTHER_TREE, ROLES, SpanSentence),
        (ROLES + ROLES, TREE, TreeSentence),
        (conllu(ARCS, OTHER_ARCS), conllu(ARCS), DependencySentence),
        (conllu(ARCS, OTHER_ARCS), STANFORD, GraphSentence),
    ],
)
def test_a_lost_parse_is_an_empty_sentence_of_the_systems_shape(gold, system, shape):
    evaluation = compare(gold, system)
    parsed, lost = (pair.system for pair in evaluation)
    assert (type(parsed), type(lost)) == (shape, shape)
    assert parsed.structure() and not lost.structure()
    assert [error.class_ for error in evaluation.errors_in(2)] == ["failed-parse"]


def test_the_parts_of_a_sentence_that_is_cut_keep_its_shape():
    joined = conllu(f"{ARCS} owls/NOUN/4/nsubj hoot/VERB/2/conj")
    first, second = (pair.system for pair in compare(conllu(ARCS, OTHER_ARCS), joined))
    assert (first.relations, second.relations) == (["nsubj", "root"], ["nsubj", "conj"])


def test_a_tree_with_roles_has_both_relabelled():
    role = Span("a0", 0, 1, (), 1)
    sentence = made(["nets", "tore"], {}, heads=[1, -1], relations=["sbj", "root"], spans=[role])
    assert sentence.relabelled(str.upper).labels() == ["SBJ", "ROOT", "A0"]
    assert sentence.labels() == ["sbj", "root", "a0"]
