"""Classes name causes, and explanations are true of both analyses."""

import json
import re
from functools import cache

import pytest
from helpers import SHARED, classes, compare, conllu, needs_shared, penn

from misparse import evaluate

VAGUE = {"root", "head-inversion", "label", "unary", "single-word-phrase", "other"}
REAL = {
    "english": ("english/gold.conllu", "english/large-model.conllu"),
    "german": ("german/gold.conllu", "german/from-raw-text.conllu"),
    "chinese": ("chinese/gold.conllu", "chinese/from-raw-text.conllu"),
    "trees": ("biomedical/gold.mrg", "biomedical/in-domain.mrg"),
}


def only_error(gold, system):
    (error,) = [error for error in compare(gold, system).iter_errors() if error.class_ != "tag"]
    return error


@pytest.mark.parametrize(
    ("class_", "gold", "system", "explanation"),
    [
        (
            "auxiliary",
            "nets/NOUN/3/nsubj are/AUX/3/cop wet/ADJ/0/root",
            "nets/NOUN/2/nsubj are/AUX/0/root wet/ADJ/2/xcomp",
            '"are" is the copula of "wet". The parser made it the head of the sentence, '
            'and "wet" an open complement of "are".',
        ),
        (
            "mistagged-verb",
            "the/DET/2/det crew/NOUN/3/nsubj lands/VERB/0/root cod/NOUN/3/obj",
            "the/DET/4/det crew/NOUN/3/compound lands/NOUN/4/compound cod/NOUN/0/root",
            '"lands" is a verb. The parser took it for a noun, and so made it '
            'a compound modifier of "cod", not the head of the sentence.',
        ),
        (
            "main-clause",
            "go/VERB/0/root if/SCONJ/4/mark they/PRON/4/nsubj go/VERB/1/advcl",
            "go/VERB/4/advcl if/SCONJ/4/mark they/PRON/4/nsubj go/VERB/0/root",
            '"go" (word 1) heads the main clause, and "go" (word 4) is an adverbial clause of '
            '"go" (word 1). The parser made "go" (word 4) the head, and "go" (word 1) '
            'an adverbial clause of "go" (word 4).',
        ),
        (
            "np-head",
            "Port/PROPN/0/root Ellen/PROPN/1/flat",
            "Port/PROPN/2/compound Ellen/PROPN/0/root",
            '"Port" heads a noun phrase, and "Ellen" is a continuation of "Port". '
            'The parser made "Ellen" the head, and "Port" a compound modifier of "Ellen".',
        ),
        (
            "core-argument",
            "it/PRON/2/expl helps/VERB/0/root to/PART/4/mark row/VERB/2/csubj",
            "it/PRON/2/nsubj helps/VERB/0/root to/PART/4/mark row/VERB/2/xcomp",
            '"it" is the expletive (expl) and "row" is the clausal subject (csubj) of "helps". '
            "The parser labelled them nsubj and xcomp.",
        ),
    ],
)
def test_one_error_names_the_cause(class_, gold, system, explanation):
    error = only_error(conllu(gold), conllu(system))
    assert (error.class_, error.explanation) == (class_, explanation)


@pytest.mark.parametrize(
    ("gold", "system", "class_"),
    [
        ("obl", "obj", "argument-adjunct"),
        ("obl:arg", "obj", "core-argument"),
        ("xcomp", "ccomp", "clause-type"),
        ("obl", "advmod", "modifier-type"),
        ("obj", "mark", "function-word"),
        ("appos", "conj", "apposition"),
        ("discourse", "obj", "label"),
    ],
)
def test_a_wrong_relation(gold, system, class_):
    files = [conllu(f"row/VERB/0/root this/PRON/1/{relation}") for relation in (gold, system)]
    assert classes(*files, scheme="ud") == [class_]


def test_a_chain_of_genitives_passes_through_a_conjunct():
    sentence = (
        "son/NOUN/0/root of/ADP/3/case kings/NOUN/1/nmod and/CCONJ/5/cc queens/NOUN/3/conj "
        "who/PRON/7/nsubj ruled/VERB/{}/acl:relcl"
    )

    def class_of_move(gold_head, system_head):
        files = conllu(sentence.format(gold_head)), conllu(sentence.format(system_head))
        return only_error(*files).class_

    assert class_of_move(5, 1) == "relative-clause-genitive"
    assert class_of_move(5, 3) == "relative-clause"


@pytest.mark.parametrize(
    ("class_", "gold", "system", "start"),
    [
        (
            "sentence-type",
            "[HEADING [NP Fresh/JJ cod/NN]]",
            "[S [NP Fresh/JJ cod/NN]]",
            "The sentence is a heading (HEADING over NP). The parser took it for a plain clause",
        ),
        (
            "mistagged-verb",
            "[S [NP the/DT crew/NN] [VP lands/VBZ [NP cod/NN]]]",
            "[NP the/DT crew/NN lands/NNS cod/NN]",
            '"lands" is a verb. The parser took it for a noun.',
        ),
        (
            "auxiliary",
            "[S [NP it/PRP] [VP was/VBD [VP torn/VBN]]]",
            "[S [NP it/PRP] [VP was/VBD [ADJP torn/JJ]]]",
            '"was" is an auxiliary, which the parser took for a copula.',
        ),
        (
            "clause-or-phrase",
            "[VP like/VB [S [VP rowing/VBG]]]",
            "[VP like/VB [NP rowing/VBG]]",
            '"rowing" is S over VP. The parser labelled it NP.',
        ),
        (
            "relative-clause-genitive",
            "[NP [NP son/NN] [PP of/IN [NP [NP kings/NNS] [PRN [NP 3/CD]] [VP slain/VBN]]]]",
            "[NP [NP son/NN] [PP of/IN [NP kings/NNS]] [PRN [NP 3/CD]] [VP slain/VBN]]",
            '"slain" modifies "kings". The parser attached it higher, to "son"',
        ),
    ],
)
def test_one_error_in_a_tree_owns_its_consequences(class_, gold, system, start):
    error = only_error(penn(gold), penn(system))
    assert error.class_ == class_
    assert error.explanation.startswith(start)


def test_a_label_far_from_a_move_stays_an_error_of_its_own():
    gold = "[VP eat/VB [NP [NP [ADJP very/RB raw/JJ] old/JJ fish/NN] [PP at/IN [NP sea/NN]]]]"
    system = "[VP eat/VB [NP [ADVP very/RB raw/JJ] old/JJ fish/NN] [PP at/IN [NP sea/NN]]]"
    assert sorted(classes(penn(gold), penn(system))) == ["label", "pp-attachment"]


@needs_shared
def test_the_probes_of_causes():
    folder = SHARED / "probes"
    expected = json.loads((folder / "causes.expected.json").read_text("utf-8"))
    errors = evaluate(folder / "causes.gold.conllu", folder / "causes.system.conllu").errors
    for number, want in enumerate(expected, 1):
        assert sorted(e.class_ for e in errors if e.sentence == number) == sorted(want), number


@cache
def real(name):
    evaluation = evaluate(*(SHARED / "data" / path for path in REAL[name]))
    return evaluation, list(evaluation.errors)


@needs_shared
@pytest.mark.parametrize(
    ("name", "limit"), [("english", 0.14), ("german", 0.12), ("chinese", 0.12), ("trees", 0.08)]
)
def test_little_of_the_cost_is_in_vague_classes(name, limit):
    _, errors = real(name)
    vague = sum(error.cost for error in errors if error.class_ in VAGUE)
    assert vague <= limit * sum(error.cost for error in errors)


@needs_shared
@pytest.mark.parametrize("name", REAL)
def test_no_word_is_set_against_itself(name):
    _, errors = real(name)
    same_twice = re.compile(r'("[^" ]+") (?:heads|modifies|attaches to|is [a-z ]+ of) \1(?! \(w)')
    assert [error.explanation for error in errors if same_twice.search(error.explanation)] == []


@needs_shared
def test_the_labels_that_an_explanation_gives_are_in_the_trees():
    evaluation, errors = real("trees")
    claim = re.compile(r'" is ([A-Z over]+)\. The parser labelled it ([A-Z over]+)\.$')
    checked = 0
    for error in errors:
        pair = evaluation.pair(error.sentence)
        if pair.alignment or not (found := claim.search(error.explanation)):
            continue
        for tree, labels in zip((pair.gold, pair.system), found.groups()):
            over_the_words = {
                re.split("[-=]", label)[0]
                for label, start, end in tree.brackets
                if start <= error.start and error.end <= end
            }
            assert set(labels.split(" over ")) <= over_the_words, error.id
        checked += 1
    assert checked > 300
