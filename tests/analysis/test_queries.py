from pathlib import Path

import pytest
from helpers import DEPS, TREES, conllu
from hypothesis import given
from hypothesis import strategies as st

from misparse import InputError, QueryError, evaluate
from misparse.core.analysis.query.grammar import literal

ARCS, BRACKETS = evaluate(*DEPS[:2]), evaluate(*TREES[:2])


def sentences(query, analysis=ARCS):
    return [error.sentence for error in analysis.where(query)]


@pytest.mark.parametrize("analysis", [ARCS, BRACKETS], ids=["dependencies", "trees"])
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("class:pp-attachment gold.head.upos:NOUN system.head.upos:VERB", [10, 14]),
        ("class:relative-clause* direction:low", [6, 12, 28]),
        ("(class:apposition or class:clause-attachment) and not len>9", [25]),
        ("class:apposition,clause-attachment len : 10..12", [17]),
        ("class:relative-clause -sentence:12", [37]),
        ("class!=tag sentence=9 mistagged:yes", [9]),
        ('"widdow of a sailer"', [1]),
        ("schooner", [21]),
        ("system.head.word:/^CANN/i", [17]),
        ('text:"waxed THREAD"', [2]),
        ("class:label,argument-adjunct gold.tag!=system.tag sentence<20", [9]),
        ("class:tokenization retokenized:yes", [27]),
    ],
)
def test_one_query_serves_both_formalisms(analysis, query, expected):
    assert sentences(query, analysis) == expected


def test_labels_match_their_subtypes_unless_exact():
    assert sentences("gold.label:acl class:*genitive") == [1, 6, 11, 28]
    assert sentences("gold.label=acl") == [11]
    assert sentences("gold.feats:VerbForm=Part gold.head.feats:Number=Plur") == [11, 28]


def test_tgrep_on_either_tree():
    assert sentences('tgrep:"S < (NP < NML)"', BRACKETS) == [5, 34]
    assert sentences('system.tgrep:"NP < ADVP" or tgrep:"VP < PRN"', BRACKETS) == [26, 42]
    assert sentences('tgrep:"obj < appos"') == [17]


def test_tests_on_items_are_about_one_item():
    assert sentences("item.label=nmod item.status=missing item.confused_with=obl") == [10, 14]
    assert sentences("item.label=root item.direction=left") == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("clas:label", "no field clas; did you mean class?"),
        ("class:pp-atachment", "did you mean pp-attachment?"),
        ("upos:NOUN", "did you mean gold.upos?"),
        ("len>long", "len takes a number"),
        ("word>3", "word is not a number"),
        ("mistagged:maybe", "yes or no"),
        ("word:/(/", "not a regular expression"),
        ("(class:label", "lacks a closing bracket"),
        ('"open', "not closed"),
        ("class:", "lacks a value"),
        ('tgrep:"NP <"', "not a tgrep pattern"),
        ("unseen:yes", "--train"),
        ("-" * 100 + "a", "nested at most"),
    ],
)
def test_a_bad_query_says_what_is_wrong(query, message):
    with pytest.raises(QueryError) as refusal:
        ARCS.where(query)
    assert message in str(refusal.value)


def test_a_value_that_occurs_nowhere_earns_a_hint():
    found = ARCS.where("gold.upos:NUON")
    assert (len(found), found.hints) == (0, ["nothing has the gold.upos NUON; did you mean NOUN?"])


PIECES = [
    "class",
    "len",
    "word",
    "item.depth",
    "cost",
    "gold.feats",
    ":",
    "=",
    "!=",
    ">",
    "(",
    ")",
    " ",
]
PIECES += ["or", "not", "-", '"', "/", "*", ",", "..", "3", "nan", "label", "gold.word", "\\", "["]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_a_query_and_its_negation_split_the_errors(query):
    ARCS.table.complete(query)
    try:
        found, others = ARCS.where(query), ARCS.where(f"not ({query})")
    except QueryError:
        return  # a refusal is right too, where any other exception is not
    assert sorted([*found.frame["id"], *others.frame["id"]]) == sorted(ARCS.errors.frame["id"])


@pytest.mark.parametrize(
    "word", ['"', "\\", "a,b", "*", "(", "gold.word", "or", "/x/", "__import__('os')"]
)
def test_any_word_can_be_asked_for(word):
    gold = f"1\t{word}\t_\tX\t_\t_\t0\troot\t_\t_\n\n" + conllu("plain/X/0/root")
    assert sentences(f"word={literal(word)}", evaluate(gold, gold.replace("\tX", "\tY"))) == [1]


def test_completion():
    assert ARCS.table.complete("len>3 -gold.head.u") == ["len>3 -gold.head.upos:"]
    assert ARCS.table.complete("(class:label,coo") == ["(class:label,coordination"]
    assert ARCS.table.complete("mistagged:") == ["mistagged:yes", "mistagged:no"]


def test_classes_of_ones_own():
    Path("mine.toml").write_text(
        '[classes]\npp-high = "class:pp* direction:high"\nany-pp = "class:pp*"'
    )
    analysis = evaluate(*DEPS[:2], classes="mine.toml")
    assert sentences("class:pp-high", analysis) == [10, 14, 21]
    assert {error.class_ for error in analysis.where("base:pp-attachment")} == {"pp-high", "any-pp"}
    assert sum(total.errors for total in analysis.errors.by_class()) == len(ARCS.errors)
    Path("mine.toml").write_text('[classes]\n\nodd = "clas:x"')
    with pytest.raises(InputError, match=r"mine\.toml:3: odd: there is no field clas"):
        evaluate(*DEPS[:2], classes="mine.toml").where("")


def test_slices_by_feature_and_by_unseen_word():
    gold = conllu("Gulls/NOUN/2/nsubj/Number=Plur eat/VERB/0/root cod/NOUN/2/obj/Number=Sing")
    system = gold.replace("obj", "obl").replace("cod\t_\tNOUN", "cod\t_\tADJ")
    Path("train").write_text(conllu("Gulls/NOUN/2/nsubj eat/VERB/0/root"))
    analysis = evaluate(gold, system, train="train")
    columns = "value", "correct", "gold", "system", "tag_accuracy"
    assert analysis.by("Number").select(columns).rows() == [
        ("Plur", 1, 1, 1, 100),
        ("Sing", 0, 1, 1, 0),
    ]
    assert analysis.by("unseen").select(columns).rows() == [
        ("no", 2, 2, 2, 100),
        ("yes", 0, 1, 1, 0),
    ]
    assert analysis.by("direction")["value", "f1"].rows() == [
        ("left", 100),
        ("right", 0),
        ("root", 100),
    ]
    assert len(analysis.where("unseen:yes")) == 2
    with pytest.raises(QueryError, match="did you mean Number"):
        analysis.by("number")


def test_documents_and_genres():
    one, two = conllu("Go/VERB/0/root"), conllu("Stop/VERB/0/root")
    gold = f"# newdoc id = email-1\n{one}{two}# newdoc id = d2\n# meta::genre = news\n{one}"
    analysis = evaluate(gold, gold)
    assert analysis.by("doc")["value", "gold"].rows() == [("email-1", 2), ("d2", 1)]
    assert analysis.by("genre")["value", "gold"].rows() == [("email", 2), ("news", 1)]


@pytest.mark.parametrize("analysis", [ARCS, BRACKETS], ids=["dependencies", "trees"])
def test_every_row_and_cell_opens_its_errors(analysis):
    assert {"label", "tag", "len", "depth"} <= set(analysis.slice_fields())
    for field in analysis.slice_fields():
        for row in analysis.by(field).to_dicts():
            wrong = row["gold"] + row["system"] - 2 * row["correct"]
            owned = sum(len(e.missing) + len(e.extra) for e in analysis.where(row["query"]))
            assert owned >= wrong and bool(owned) == bool(wrong)
    for of in ("label", "tag"):
        cells = analysis.confusions(of).to_dicts()
        assert cells and all(len(analysis.where(cell["query"])) == cell["count"] for cell in cells)


def test_long_tables_give_the_same_answers(monkeypatch):
    queries = [
        "class:pp*,label",
        "-gold.label:nmod",
        "word:/^[a-h]/",
        "item.label:obl direction!=low",
    ]
    result = evaluate(*DEPS[:2])
    expected = [list(result.where(query)) for query in queries]
    monkeypatch.setattr("misparse.core.analysis.query.values.LONG_TABLE", 0)
    assert [list(result.where(query)) for query in queries] == expected and all(expected)
