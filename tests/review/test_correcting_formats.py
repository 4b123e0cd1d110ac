"""Corrections to pointers, listed roles and derivations are written, or refused with the reason."""

import shutil
from pathlib import Path

import pytest
from correcting import mended
from helpers import SHARED, needs_shared

from misparse import evaluate
from misparse.core.model.categories import rule
from misparse.core.model.correction import CorrectionError, combined
from misparse.core.model.tree import bracket_tree
from misparse.core.review.corrections import correction_for
from misparse.core.review.patch import corrected, corrected_files

TREES = (
    "(S (NP-1 (NNS Nets)) (VP (VBD were) (VP (VBN sold) (NP (-NONE- *-1))"
    " (PP (IN at) (NP (NN dawn))) (ADVP (RB here)))))\n(S (NP (PRP We)) (VP (VBD left)))\n"
)
# The lines of one tree need not stand together.
POINTERS = (
    "sea.mrg 0 2 gold sell sell.01 ----- {}\r\n"
    "sea.mrg 1 1 gold leave leave.01 ----- 0:1-ARG0 1:0-rel\r\n"
    "sea.mrg 0 1 gold be be.03 ----- 1:0-rel\r\n"
)
SOLD = "0:1*3:1-ARG1 2:0-rel 4:1-ARGM-TMP"


def refusal(gold, system):
    result = evaluate(gold, system)
    correction = combined(correction_for(result, error) for error in result.errors)
    with pytest.raises(CorrectionError) as refused:
        corrected(result.corpus, result.corpus.sentence(1), correction)
    return str(refused.value)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("(A0*) * (V*) (AM-TMP* *) *", "0:1*3:1-ARG0 2:0-rel 4:1-ARGM-TMP"),
        ("(A1*) * (V*) * * *", "0:1*3:1-ARG1 2:0-rel"),
        ("(A1*) * (V*) (AM-TMP* *) (AM-LOC*)", f"{SOLD} 6:1-ARGM-LOC"),
        ("(A1*) * (V*) (AM-TMP* * *)", "0:1*3:1-ARG1 2:0-rel 4:1,6:1-ARGM-TMP"),
        ("(A1* *) (V*) (AM-TMP* *) *", "0:1,1:0*3:1-ARG1 2:0-rel 4:1-ARGM-TMP"),
    ],
    ids=["label", "removed", "added", "boundary", "boundary in a chain"],
)
def test_pointers(column, expected):
    Path("sea.mrg").write_text(TREES)
    rows = zip(["-", "be", "sell", "-", "-", "-"], ["*", "(V*)", *"****"], column.split())
    system = "".join(" ".join(row) + "\n" for row in rows) + "\n- (A0*)\nleave (V*)\n\n"
    assert mended(POINTERS.format(SOLD), system) == POINTERS.format(expected)


def test_a_link_goes_with_the_argument_whose_chain_it_repeats():
    Path("sea.mrg").write_text(TREES)
    line = "sea.mrg 0 2 gold sell sell.01 ----- {}2:0-rel\n".format
    Path("system.prop").write_text(line(""))
    assert mended(line("0:1*3:1-ARG1 0:1*3:1-LINK-PSV "), "system.prop") == line("")


@needs_shared
def test_real_pointers_take_other_labels():
    masc = SHARED / "data/roles/masc"
    shutil.copy(masc / "trees/110CYL067.mrg", ".")
    text = (masc / "prop/110CYL067.prop").read_text()
    Path("gold.prop").write_text(text)
    Path("system.prop").write_text(text.replace("-ARG1", "-ARG3").replace("-ARGM-MOD", "-ARGM-NEG"))
    result = evaluate("gold.prop", "system.prop")
    corrections = {}
    for error in result.errors:
        earlier = corrections.get(error.sentence, combined([]))
        corrections[error.sentence] = earlier.then(correction_for(result, error))
    [(_, _, data)] = corrected_files(result.corpus, corrections)
    Path("mended.prop").write_bytes(data)
    assert len(result.errors) > 50 and not evaluate("mended.prop", "system.prop").errors


def test_depbank_keeps_the_brackets_that_close_its_sentence():
    gold = "sentence(\nstructure()\nrasp(\n(ncsubj eat gulls _)\n({} eat fish)))\n"
    system = "1\n(ncsubj eat gulls _)\n(iobj eat fish)\n"
    assert mended(gold.format("dobj"), system) == gold.format("iobj")


def listed(sense, heads, spans):
    columns = "# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS\n"
    return f"{columns}1\t_\t_\t_\n2\t{sense}\t{heads}\t{spans}\n3\t_\t_\t_\n4\t_\t_\t_\n\n"


@pytest.mark.parametrize(
    "after",
    [
        ("eat.01", "A0:1|A2:4", "A0:1-1|A2:3-4"),
        ("eat.01", "A1:4", "A1:3-4"),
        ("eat.01", "A0:1|A1:3", "A0:1-1|A1:3-4"),
        ("eat.02", "_", "_"),
    ],
)
def test_universal_propositions_2(after):
    gold = listed("eat.01", "A0:1|A1:4", "A0:1-1|A1:3-4")
    assert mended(gold, listed(*after)) == listed(*after)


def test_a_new_argument_is_refused_where_its_span_is_unknown():
    gold, system = listed("eat.01", "A0:1", "A0:1-1"), listed("eat.01", "A0:1|A1:4", "_")
    assert "needs a span in UP:ARGSPANS" in refusal(gold, system)


def leaf(category, word, extended=False):
    fields = f"{word} {word} XX O O" if extended else f"XX XX {word}"
    return f"(<L {category} {fields} {category}>)"


def test_phrases_in_the_extended_layout_get_the_names_of_their_rules():
    old, sea, wall = (leaf(*each, True) for each in [("N/N", "old"), ("N/N", "sea"), ("N", "wall")])
    gold = f"ID=1\n(<T N fa 1 2> {old} (<T N fa 1 2> {sea} {wall} ) )\n"
    system = f"ID=1\n(<T N fa 1 2> (<T N/N fc 1 2> {old} {sea} ) {wall} )\n"
    assert mended(gold, system) == system


def test_the_nodes_above_an_accepted_supertag_follow_it():
    def derivation(feature):
        verb = leaf(f"(S[{feature}]\\NP)/NP", "eat")
        phrase = f"(<T S[{feature}]\\NP 0 2> {verb} {leaf('NP', 'fish')} )"
        return f"ID=1\n(<T S[{feature}] 1 2> {leaf('NP', 'Gulls')} {phrase} )\n"

    system = "Gulls|XX|NP eat|XX|(S[dcl]\\NP)/NP fish|XX|NP\n"
    assert mended(derivation("b"), system) == derivation("dcl")


@pytest.mark.parametrize("order", [1, -1])
def test_a_bare_noun_gains_or_loses_its_unary_node(order):
    verb = leaf("S\\NP", "fly", True)
    subjects = {
        "NP": leaf("NP", "Gulls", True),
        "N": f"(<T NP lex 0 1> {leaf('N', 'Gulls', True)} )",
    }
    old, new = list(subjects)[::order]
    gold, expected = (f"ID=1\n(<T S ba 1 2> {subjects[each]} {verb} )\n" for each in (old, new))
    assert mended(gold, f"Gulls|XX|{new} fly|XX|S\\NP\n") == expected


def test_supertags_that_fit_only_together_are_accepted_together():
    def derivation(feature):
        was, wet = leaf(f"(S\\NP)/(S[{feature}]\\NP)", "was"), leaf(f"S[{feature}]\\NP", "soaked")
        return f"ID=1\n(<T S\\NP 0 2> {was} {wet} )\n"

    system = "was|XX|(S\\NP)/(S[adj]\\NP) soaked|XX|S[adj]\\NP\n"
    assert mended(derivation("pss"), system) == derivation("adj")


def test_a_supertag_that_needs_another_derivation_is_refused():
    gold = f"ID=1\n(<T S 1 2> {leaf('NP', 'Gulls')} {leaf('S\\NP', 'fly')} )\n"
    reason = refusal(gold, "Gulls|XX|NP fly|XX|PP\n")
    assert reason.endswith('no rule makes S over "Gulls fly" from NP and PP')


@needs_shared
@pytest.mark.parametrize("language", ["en", "de"])
def test_real_supertags_leave_no_stale_node(language):
    def unexplained(text):
        [gold] = evaluate(text + "\n", text + "\n").corpus
        phrases = [node for node in bracket_tree(gold).preorder() if node.children]
        return sum(rule(p.label, [c.label for c in p.children]).name == "?" for p in phrases)

    path = SHARED / f"data/ccg/{language}.gold.auto"
    other = evaluate(SHARED / f"data/ccg/{language}.annotator1.auto", path).corpus
    lines = [" ".join(f"{w}|X|{t}" for w, t in zip(s.words, s.layer("xpos"))) for s in other]
    result = evaluate(path, "\n".join(lines) + "\n")
    made = 0
    for error in result.errors:
        gold = result.corpus.sentence(error.sentence)
        try:
            after = corrected(result.corpus, gold, correction_for(result, error))
        except CorrectionError:
            continue
        made += 1
        assert unexplained(after.source) <= unexplained(gold.source)
    assert made > 5
