"""The enhanced graph follows a corrected basic tree, and stays valid."""

import random
import re
from pathlib import Path

import pytest
from helpers import SHARED, ledger_for, needs_shared
from udtools.incident import Error
from udtools.validator import Validator

from misparse import evaluate
from misparse.core.errors.editor import Editor
from misparse.core.model.correction import combined
from misparse.core.review.corrections import correction_for
from misparse.core.review.patch import corrected, corrected_files

COORDINATION = """
    we 2 nsubj 2:nsubj|6:nsubj      catch 0 root 0:root      cod 2 obj 2:obj
    eels 3 conj 2:obj|3:conj        and 6 cc 6:cc            sing 2 conj 2:conj:and
"""
RELATIVE = """
    crew 0 root 0:root    of 3 case 3:case     boats 1 nmod 1:nmod:of|5:nsubj
    that 5 nsubj 3:ref    sank 3 acl:relcl 3:acl:relcl
"""
GAPPING = """
    Ann 2 nsubj 2:nsubj    rows 0 root 0:root    boats 2 obj 2:obj
    Bo 2 conj 4.1:nsubj    4.1 _ _ 2:conj        rafts 4 orphan 4.1:obj
"""


def sentence(table):
    """Each word as its form, head, relation and DEPS."""
    fields, rows, number = table.split(), [], 0
    for form, head, relation, deps in zip(*(fields[n::4] for n in range(4))):
        if head != "_":
            number += 1
        id = form if head == "_" else number
        rows.append(f"{id}\t{form}\t{form}\tX\t_\t_\t{head}\t{relation}\t{deps}\t_\n")
    return "".join(rows) + "\n"


def changed_deps(table, *changes):
    """Return the DEPS cells that change, by form. A change is a word, its relation and its head."""
    corpus = ledger_for(sentence(table)).corpus
    gold = corpus.sentence(1)
    correction = combined(
        Editor().reattach(gold, w - 1, label, head - 1) for w, label, head in changes
    )
    old, new = (
        [row.split("\t") for row in each.source.split("\n")]
        for each in (gold, corrected(corpus, gold, correction))
    )
    return {after[1]: after[8] for before, after in zip(old, new) if before[8] != after[8]}


@pytest.mark.parametrize(
    ("table", "changes", "expected"),
    [
        (COORDINATION, [(3, "obl", 2)], {"cod": "2:obl", "eels": "2:obl|3:conj"}),
        (COORDINATION, [(3, "obj", 6)], {"cod": "6:obj", "eels": "3:conj|6:obj"}),
        (COORDINATION, [(4, "appos", 3)], {"eels": "3:appos"}),
        (COORDINATION, [(1, "obl", 2)], {"we": "2:obl|6:obl"}),
        (COORDINATION, [(6, "advcl", 2)], {"we": "2:nsubj", "sing": "2:advcl"}),
        (RELATIVE, [(4, "obj", 5)], {"boats": "1:nmod:of|5:obj"}),
        (RELATIVE, [(2, "advmod", 1)], {"of": "1:advmod", "boats": "1:nmod|5:nsubj"}),
        (
            RELATIVE,
            [(5, "acl:relcl", 1)],
            {
                "crew": "0:root|5:nsubj",
                "boats": "1:nmod:of",
                "that": "1:ref",
                "sank": "1:acl:relcl",
            },
        ),
        (
            RELATIVE,
            [(5, "parataxis", 1)],
            {"boats": "1:nmod:of", "that": "5:nsubj", "sank": "1:parataxis"},
        ),
        (GAPPING, [(4, "parataxis", 3)], {"4.1": "3:parataxis"}),
        (GAPPING, [(3, "orphan", 4)], {"boats": "4:dep"}),
        (
            "a 0 root 0:root  b 1 obj 1:nsubj|1:obj",
            [(2, "iobj", 1)],
            {"b": "1:iobj"},
        ),
    ],
)
def test_derived_arcs_follow_the_basic_arcs_that_they_come_from(table, changes, expected):
    assert changed_deps(table, *changes) == expected


def random_correction(chance, gold):
    """Change a word that has several enhanced arcs, or one above it; or make it the root."""
    deps = gold.layer("deps")
    word = chance.choice([w for w, cell in enumerate(deps) if re.search(r"[|.]|ref", cell)])
    root = gold.heads.index(-1)
    while chance.random() < 0.4 and word != root and gold.heads[word] != root:
        word = gold.heads[word]
    if word == root:
        return combined([])
    if chance.random() < 0.2:
        return (
            Editor()
            .reattach(gold, word, "root", -1)
            .then(Editor().reattach(gold, root, "parataxis", word))
        )
    labels = [None, None, "acl", "advcl", "conj", "nmod", "obl", "obj", "orphan", "goeswith"]
    head = chance.choice([None, chance.randrange(len(deps))])
    return Editor().reattach(gold, word, chance.choice(labels), head)


@needs_shared
@pytest.mark.parametrize("kind", ["accepted", "edited"])
def test_the_validator_finds_no_fault_in_a_corrected_graph(kind):
    english = SHARED / "data/english"
    result = evaluate(english / "gold.conllu", english / "small-model.conllu")
    corpus, chance = result.corpus, random.Random(0)
    if kind == "accepted":
        wanted = {e.sentence: correction_for(result, e) for e in result.where("-class:tag")}
    else:
        wanted = {
            number: random_correction(chance, gold)
            for number, gold in enumerate(corpus, 1)
            if re.search(r"[|.]", "".join(gold.layer("deps")))
        }
    trees = {
        number: correction
        for number, correction in wanted.items()
        if not corrected(corpus, corpus.sentence(number), correction).structure_fault()
    }
    assert len(trees) > 400
    [(_, _, data)] = corrected_files(corpus, trees)
    Path("mended.conllu").write_bytes(data)
    state = Validator(lang="en", output=None).validate_files(["mended.conllu"])
    # Other faults are in the corrections themselves, such as a noun made an adverbial.
    faults = [str(each) for each in state.error_tracker if isinstance(each, Error)]
    assert not [each for each in faults if re.search(r"ENHANCED|deps|edep|egraph|ehead", each)]
