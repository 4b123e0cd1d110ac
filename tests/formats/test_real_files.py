"""Files as people have them, in every format."""

import gzip
import random
import re
import unicodedata
from pathlib import Path

import pytest
from helpers import classes, compare, conllu, counts, flat, penn, read, run

from misparse import InputError, evaluate, sample_data
from misparse.core.formats import passage

DEMOS = [name for name in sample_data.DEMOS if not sample_data.options(name)]
WAYS = {
    "byte order mark": lambda text: "\ufeff" + text,
    "marks of joined files": lambda text: text.replace("\n\n", "\n\n\ufeff"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last newline": str.rstrip,
    "empty lines at the end": lambda text: text + "\n\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "title": lambda text: "Output of the parser, second run\n" + text,
    "log line": lambda text: "2024-05-01 12:00:01 INFO Loading the model (3 of 4) ...\n" + text,
    "code fence": lambda text: f"Here is the analysis:\n```text\n{text}```\n",
    "NFD": lambda text: unicodedata.normalize("NFD", text),
}


def texts(demo):
    """With an accent in some word of each."""
    accented = re.compile(r"(?<=tid|ull|ana)[esl]")
    paths = sample_data.paths(demo)[:2]
    return [accented.sub("é", path.read_text("utf-8")) for path in paths]


def outcome(demo, gold, system):
    Path("roles.mrg").write_text(texts("propbank")[1], "utf-8")
    comparison = compare(gold, system, text="roles.mrg" if demo == "propbank" else None)
    return comparison.score.metrics, [(e.sentence, e.class_) for e in comparison.iter_errors()]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("demo", DEMOS)
def test_the_way_a_file_is_saved_makes_no_difference(demo, way):
    gold, system = texts(demo)
    expected = outcome(demo, gold, system)
    assert outcome(demo, WAYS[way](gold), system) == expected
    assert outcome(demo, gold, WAYS[way](system)) == expected


@pytest.mark.parametrize("demo", DEMOS)
def test_another_encoding_is_named_by_line(demo):
    gold, system = texts(demo)
    line = system[: system.find("é")].count("\n") + 1
    if "é" in system:
        with pytest.raises(InputError, match=f"system:{line}: not UTF-8"):
            outcome(demo, gold, system.encode("latin-1"))


@pytest.mark.parametrize("demo", DEMOS)
def test_a_byte_order_mark_gives_the_encoding(demo):
    gold, system = texts(demo)
    marked = ("\ufeff" + gold).encode("utf-16-be"), ("\ufeff" + system).encode("utf-16-le")
    assert outcome(demo, *marked) == outcome(demo, gold, system)


@pytest.mark.parametrize(
    "name", ["GOLD.MRG", "gold", "gold.txt", "gold.conllu", "GOLD.GZ", "packed"]
)
def test_a_files_name_makes_no_difference(name):
    text = flat("a b").encode()
    Path(name).write_bytes(gzip.compress(text) if name in ("GOLD.GZ", "packed") else text)
    assert counts(evaluate(name, flat("a b"))) == (2, 2, 2)


def test_standard_input_serves_several_systems():
    gold, *systems = sample_data.paths("trees")
    piped = run("score", "-", *systems, "--format", "csv", input=gold.read_text("utf-8"))
    assert piped.stdout == run("score", gold, *systems, "--format", "csv").stdout


def test_corpussearch_ids_are_names_not_words():
    tree = "( (IP-MAT (CODE <P_2>) (NP-SBJ (PRO He)) (VBD came))\n  (ID AELR3,26.2))\n"
    gold = "/*\nthe query\n*/\n" + tree
    comparison = compare(gold, "(IP (NP (PRO He)) (VBD came))\n")
    assert (counts(comparison), classes(gold, gold)) == ((2, 2, 2), [])
    assert (comparison.pair(1).gold.sent_id, comparison.pair(1).alignment) == ("AELR3,26.2", None)


@pytest.mark.parametrize(
    ("system", "place"),
    [("(S (NN a) (NN b) (NN ))\n", "system:1"), ("a\tNN\nb\tNN\n\tNN\n\n", "system:3")],
)
def test_a_tag_with_no_word_is_named_by_line(system, place):
    gold = "(S (NN a) (NN b))\n" if "(" in system else "a\tNN\nb\tNN\n\n"
    comparison = compare(gold, system)
    assert comparison.score.sentences.failed == 1 and str(comparison.notes[0]).startswith(place)


def test_role_columns_with_no_empty_line():
    text = sample_data.paths("roles")[0].read_text("utf-8")
    sentences, notes = read(text.replace("\n\n", "\n"))
    assert [s.spans for s in sentences] == [s.spans for s in read(text)[0]]
    assert notes[0].startswith("file:11: no empty line")


WRITERS = {  # a sentence's right and wrong analysis
    "trees": lambda w, right: penn(f"[{'S' if right else 'X'} {w}/NN hums/VB]"),
    "conllu": lambda w, right: conllu(f"{w}/NOUN/2/{'nsubj' if right else 'obj'} hums/VERB/0/root"),
    "tags": lambda w, right: f"{w}\t{'NN' if right else 'X'}\nhums\tVB\n\n",
    "auto": lambda w, right: f"ID=1\n(<T {'S' if right else 'X'} 0 2> (<L N a a {w} N>) "
    "(<L V a a hums V>) )\n",
    "roles": lambda w, right: f"{w} - (A{int(not right)}*)\nhums hum (V*)\n\n",
}  # fmt: skip
NOUNS = ["kettle", "dynamo", "fridge", "fridge", "cello", "beehive", "pylon", "kettle"]


@pytest.mark.parametrize("k", [2, 50])
@pytest.mark.parametrize("kind", WRITERS)
def test_of_k_best_parses_the_first_is_scored(kind, k):
    write = WRITERS[kind]
    gold = "".join(write(noun, True) for noun in NOUNS)
    comparison = compare(gold, "".join(write(n, True) + write(n, False) * (k - 1) for n in NOUNS))
    assert (comparison.score.main.f1, comparison.score.sentences.unpaired) == (100, 0)
    (note,) = comparison.notes
    assert "only the first is scored" in note.message


def test_k_best_stanford_dependencies():
    parses = "# Parse 1 with score -1\nnsubj(hums-2, it-1)\n\n"
    parses += "# Parse 2 with score -2\ndep(hums-2, it-1)\n\n"
    assert counts(compare("nsubj(hums-2, it-1)\n\n" * 2, parses * 2)) == (2, 2, 2)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", WRITERS)
def test_sentences_in_another_order_are_paired_by_text(kind, seed):
    gold = [WRITERS[kind](noun, True) for noun in NOUNS]
    system = [WRITERS[kind](noun, noun != "cello") for noun in NOUNS if noun != "pylon"]
    random.Random(seed).shuffle(system)
    comparison = compare("".join(gold), "".join(system))
    assert [error.sentence for error in comparison.iter_errors()] == [5, 7]
    assert any("not in gold's order" in note.message for note in comparison.notes)


def test_ids_tell_repeated_sentences_apart():
    right, wrong = (WRITERS["conllu"]("fridge", choice) for choice in (True, False))
    other = WRITERS["conllu"]("accordion", True)
    gold = [f"# sent_id = {n}\n{text}" for n, text in enumerate([right, other, other, wrong])]
    assert not classes("".join(gold), "".join(gold[n] for n in (1, 3, 2, 0)))


@pytest.mark.parametrize(("demo", "start"), [("ccg-dependencies", "<s "), ("labels", "^")])
def test_wordless_files_in_another_order(demo, start):
    gold = texts(demo)[0]
    blocks = re.split(f"(?m)(?={start})", gold)
    assert not classes(gold, "".join(reversed(blocks)))


def test_a_long_file_in_reverse():
    rows = [flat(" ".join(random.Random(n).sample(NOUNS * 2, 9))) for n in range(60)]
    assert compare("".join(rows), "".join(reversed(rows))).score.main.f1 == 100


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (flat("a", "b " * 10_001), "gold:2: the sentence has over 10,000 words"),
        (
            flat("a") + "(S " * 2_501 + "(X a)" + ")" * 2_501,
            "gold:2: the tree is over 2,500 phrases",
        ),
        (flat("a") + "(" * 5_200_000, "gold:2: the line has over 5,000,000 characters"),
        ("nsubj(a-1, b-999999999)\n", "gold:1: the sentence has over 10,000 words"),
        ("go (V*)\n" + "- *\n" * 100_001, "gold:1: the sentence has over 100,000 lines"),
    ],
    ids=["words", "depth", "line", "index", "lines"],
)
def test_input_past_a_limit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        compare(text, text)


def test_a_sentence_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr(passage, "UNBROKEN", 100_000)
    text = "(S\n" + "  (NN word)\n" * 30_000
    with pytest.raises(InputError, match="file:1: no sentence ends"):
        read(text)
