"""One mistake is one error, of the class that a syntactician would name."""

from pathlib import Path

import pytest
from helpers import DEPS, TREES, classes, compare, conllu, penn

from misparse import MisparseError, evaluate

GENITIVE = "relative-clause-genitive"
SAMPLE_CLASSES = {  # parser-a's structural errors, the same in both formalisms
    **dict.fromkeys([1, 6, 11, 28], GENITIVE),
    **dict.fromkeys([2, 10, 14, 21, 36], "pp-attachment"),
    **dict.fromkeys([4, 15], "coordination"),
    **dict.fromkeys([5, 34], "np-internal"),
    **dict.fromkeys([8, 26], "modifier-attachment"),
    **dict.fromkeys([12, 37], "relative-clause"),
    16: "mistagged-verb",
    17: "apposition",
    25: "clause-attachment",
    27: "tokenization",
    31: "np-attachment",
}


def structural(paths, number):
    return [e for e in evaluate(*paths).where(f"sentence:{number}") if e.class_ != "tag"]


@pytest.mark.parametrize("paths", [TREES[:2], DEPS[:2]], ids=["trees", "dependencies"])
def test_the_samples_in_both_formalisms(paths):
    errors = [e for e in evaluate(*paths).errors if e.class_ != "tag"]
    found = [(e.sentence, e.class_) for e in errors if e.sentence in SAMPLE_CLASSES]
    assert found == sorted(SAMPLE_CLASSES.items())
    assert [e.direction for e in errors if e.class_ == GENITIVE] == ["high", "low", "high", "low"]
    assert errors[0].explanation == (
        '"who drowned in March" modifies "sailor". '
        'The parser attached it higher, to "widow", the head of the genitive.'
    )


@pytest.mark.parametrize(
    ("paths", "number", "class_", "items"),
    [
        (TREES[:2], 21, "pp-attachment", (6, 6)),
        (TREES[:2], 24, "coordination", (1, 2)),
        (TREES[:2], 35, "failed-parse", (7, 0)),
        (TREES[:2], 38, "unary", (1, 0)),
        (TREES[:2], 42, "parenthetical", (0, 1)),
        (TREES[::2], 18, "np-boundary", (2, 1)),
        (TREES[::2], 41, "coordination", (4, 4)),
        (DEPS[:2], 16, "mistagged-verb", (5, 5)),
        (DEPS[:2], 40, "sentence-boundary", (1, 1)),
        (DEPS[::2], 20, GENITIVE, (1, 1)),
        (DEPS[::2], 38, "function-word", (1, 1)),
        (DEPS[::2], 41, "coordination", (4, 4)),
    ],
)
def test_one_error_owns_all_that_it_broke(paths, number, class_, items):
    (error,) = structural(paths, number)
    assert (error.class_, (len(error.missing), len(error.extra))) == (class_, items)


def reattached(sentence, word, head):
    words = [w.split("/") for w in sentence.split()]
    words[word - 1][2] = str(head)
    return conllu(sentence), conllu(" ".join("/".join(w) for w in words))


RUSSIAN = (
    "дом/NOUN/0/root {}брата/NOUN/1/nmod/Case=Gen который/PRON/{}/nsubj уехал/VERB/{}/acl:relcl"
)


@pytest.mark.parametrize(
    ("sentence", "word", "head", "class_"),
    [
        (RUSSIAN.format("", 4, 2), 4, 1, GENITIVE),
        (RUSSIAN.format("у/ADP/3/case/Case=Gen ", 5, 3), 5, 1, "relative-clause"),
        (
            "casa/NOUN/0/root di/ADP/4/case un/DET/4/det re/NOUN/1/nmod morto/VERB/4/acl",
            5,
            1,
            GENITIVE,
        ),
        (
            "rumah/NOUN/0/root di/ADP/3/case kota/NOUN/1/nmod jauh/ADJ/3/acl:relcl",
            4,
            1,
            "relative-clause",
        ),
        ("来た/VERB/2/acl 友人/NOUN/4/nmod の/ADP/2/case 犬/NOUN/0/root", 1, 4, GENITIVE),
        (
            "plan/NOUN/0/root of/ADP/3/case ours/PRON/1/nmod to/PART/5/mark go/VERB/1/acl",
            5,
            3,
            "clause-attachment",
        ),
        # Stanford labels, in which the preposition is the head.
        (
            "son/NN/0/root of/IN/1/prep kings/NNS/2/pobj who/WP/5/nsubj ruled/VBD/3/rcmod",
            5,
            1,
            GENITIVE,
        ),
        ("ate/VBD/0/root fish/NN/1/dobj with/IN/1/prep forks/NNS/3/pobj", 3, 2, "pp-attachment"),
        ("Go/VERB/0/root home/ADV/1/advmod !/PUNCT/1/punct", 3, 2, "punctuation"),
        ("Go/VERB/0/root home/ADV/1/advmod x/X/1/dep", 3, 2, "other"),
    ],
)
def test_one_misattached_word(sentence, word, head, class_):
    assert classes(*reattached(sentence, word, head)) == [class_]


def test_a_swapped_head_takes_its_dependents_along():
    gold = conllu("saw/VERB/0/root a/DET/3/det man/NOUN/1/obj of/ADP/5/case note/NOUN/3/nmod")
    system = conllu("saw/VERB/0/root a/DET/5/det man/NOUN/5/nsubj of/ADP/5/case note/NOUN/1/ccomp")
    (error,) = compare(gold, system).iter_errors()
    assert (error.class_, len(error.missing)) == ("clause-or-phrase", 3)


def test_two_pps_moved_alike_are_two_errors():
    sentence = (
        "put/VERB/0/root it/NOUN/1/obj on/ADP/4/case top/NOUN/{0} at/ADP/6/case noon/NOUN/{0}"
    )
    gold, system = (conllu(sentence.format(arc)) for arc in ("1/obl", "2/nmod"))
    assert classes(gold, system) == ["pp-attachment"] * 2


def test_a_reduced_relative_on_a_genitive_that_has_its_own():
    owner, clause = "[NP the/DT pilot/NN 's/POS]", "[VP hired/VBN [NP today/NN]]"
    gold = penn(f"[NP [NP son/NN] [PP of/IN [NP [NP {owner} cook/NN] {clause}]]]")
    system = penn(f"[NP [NP [NP son/NN] [PP of/IN [NP {owner} cook/NN]]] {clause}]")
    assert classes(gold, system) == [GENITIVE]


def test_the_chinese_treebank_scheme_is_told_from_the_labels():
    clause, owner = "[CP [IP [VP 来/VV]] 的/DEC]", "[NP 朋友/NN]"
    gold = penn(f"[NP [DNP [NP {clause} {owner}] 的/DEG] [NP 狗/NN]]")
    comparison = compare(gold, penn(f"[NP {clause} [DNP {owner} 的/DEG] [NP 狗/NN]]"))
    assert comparison.scheme.name == "ctb"
    assert [(e.class_, e.direction) for e in comparison.iter_errors()] == [(GENITIVE, "high")]


def test_a_split_sentence_owns_the_brackets_that_it_cut():
    gold = penn("[S [NP Dr./NNP Vale/NNP] [VP left/VBD]]")
    system = penn("[NP Dr./NNP]") + penn("[S [NP Vale/NNP] [VP left/VBD]]")
    assert classes(gold, system) == ["sentence-boundary"]


def test_a_scheme_file_extends_a_built_in_one():
    pair = reattached("ti/NOUN/0/root eus/ADP/3/case roue/NOUN/1/nmod marv/ADJ/3/acl:relcl", 4, 1)
    Path("br.toml").write_text('extends = "ud"\n[genitive_words]\nbr = ["eus"]')
    assert (classes(*pair), classes(*pair, scheme="br.toml")) == (["relative-clause"], [GENITIVE])
    for text, message in [("[roles]\nnoun = []", "no role 'noun'"), ("\n[roles", r"br\.toml:2: ")]:
        Path("br.toml").write_text(text + "\n")
        with pytest.raises(MisparseError, match=message):
            classes(*pair, scheme="br.toml")


def test_cost_is_what_the_repair_wins_back():
    gold, system = (Path(path).read_text("utf-8") for path in TREES[:2])
    before = compare(gold, system)
    for number in (2, 21, 35):  # an extra bracket, a moved phrase and a failed parse
        lines = system.split("\n")
        lines[number - 1] = " ".join(before.pair(number).gold.source.split())
        gain = compare(gold, "\n".join(lines)).score.main.f1 - before.score.main.f1
        assert [error.cost for error in before.errors_in(number)] == [pytest.approx(gain)]


def test_an_error_is_linked_to_a_wrong_tag_on_its_word():
    label, tag = sorted(evaluate(*DEPS[:2]).where("sentence:9"), key=lambda error: error.class_)
    assert (label.linked, tag.cost) == ([tag.id], 0)


def test_two_systems_give_the_same_error_the_same_id():
    first, second = (structural([DEPS[0], system], 1) for system in DEPS[1:])
    assert first[0].id == second[0].id


def test_a_chain_of_two_thousand_words_turned_round_is_one_error():
    def chain(heads):
        return conllu(" ".join(f"cod/NOUN/{head}/{'nmod' if head else 'root'}" for head in heads))

    (error,) = compare(chain(range(2000)), chain([*range(2, 2001), 0])).iter_errors()
    assert (error.class_, len(error.missing), len(error.extra)) == ("np-head", 2000, 2000)
