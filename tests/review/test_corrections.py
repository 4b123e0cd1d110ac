"""A correction changes what it says, and nothing else."""

import gzip
import re
import subprocess
import tempfile
from collections import Counter
from contextlib import chdir, suppress
from pathlib import Path

import pytest
import strategies
from correcting import accept, mended
from helpers import DEPS, TREES, conllu, flag, git_apply, ledger_for, read, run
from hypothesis import given
from nltk import Tree

from misparse import evaluate
from misparse.core.model.correction import CorrectionError, LostAnnotationError, combined
from misparse.core.model.labels import bare
from misparse.core.review.corrections import correction_for
from misparse.core.review.outcome import Corrections
from misparse.core.review.patch import corrected


def accept_errors(result, errors):
    for error in errors:
        with suppress(LostAnnotationError):
            accept(result, error)


def random_files(random):
    """Gold as someone might have saved it, and a system with the same words."""
    sentences = strategies.segmentation(random, strategies.text(random, 60))
    if random.random() < 0.5:
        tags = [[random.choice(strategies.TAGS) for _ in words] for words in sentences]
        retagged = [
            [t if t in ",.''" or random.random() < 0.8 else "RB" for t in row] for row in tags
        ]
        trees = [strategies.tree(random, *row, traces=True) for row in zip(sentences, tags)]
        gold = [Tree.fromstring(tree).pformat(random.choice([30, 999])) + "\n" for tree in trees]
        system = [strategies.tree(random, *row) for row in zip(sentences, retagged)]
    else:
        gold, system = (
            [strategies.dependencies(random, s, 0) for s in sentences] for _ in range(2)
        )
    text = "".join(f"# note {n} é\n{sentence}" for n, sentence in enumerate(gold))
    text = random.choice(["", "\ufeff"]) + random.choice([text, text.rstrip()])
    return text.replace("\n", random.choice(["\n", "\r\n"])), "".join(system)


@given(strategies.randoms)
def test_a_patch_changes_only_what_was_corrected(random):
    text, system = random_files(random)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("gold").write_bytes(text.encode())
        result = evaluate("gold", system, review="store")
        ids = [error.id for error in result.errors if random.random() < 0.4]
        accept_errors(result, result.where(" or ".join(f"id={id}" for id in ids[:15]) or "len<0"))
        corrections = Corrections.of(result.verdicts.ledger, result.verdicts.ledger.all())
        run("review", "export", "gold", "--review", "store", "-o", "fix.patch")
        run("review", "apply", "gold", "--review", "store", "-o", "copy")
        if Path("fix.patch").stat().st_size:
            git_apply("fix.patch")
        patched = Path("gold").read_bytes().decode()
        assert Path("copy").read_bytes().decode() == patched
        assert evaluate("gold", system).score.main == corrections.score(result)
    # Outside the corrected sentences, every byte is as it was.
    blocks = zip(re.split("# note", text), re.split("# note", patched), strict=True)
    assert all(old == new for n, (old, new) in enumerate(blocks) if n not in corrections.made)
    assert "\r" not in text or not re.search("(?<!\r)\n", patched)
    editor = result.formalism.editor()
    for number, (old, new) in enumerate(zip(read(text)[0], read(patched)[0], strict=True), 1):
        correction = corrections.made.get(number)
        remove, add = map(Counter, correction or ((), ()))
        assert editor.items(new) == editor.items(old) - remove + add
        assert (new.words, new.all_empty_nodes()) == (old.words, old.all_empty_nodes())
        assert all(
            new.tags.get(layer) == old.tags.get(layer) for layer in ("lemma", "feats", "misc")
        )
        # A bracket that was not removed keeps its function tags.
        gone = Counter(item.label for item in remove.elements())
        lost = Counter(b[0] for b in old.all_spans()) - Counter(b[0] for b in new.all_spans())
        assert Counter(bare(label) for label in lost.elements()) <= gone


@given(strategies.randoms)
def test_accepting_every_error_gives_a_perfect_score(random):
    gold_text, system = random_files(random)
    # A bracket is not removed if that would lose its function tags.
    result = evaluate(*(re.sub(r"(\([A-Z]+)[-=]\S+", r"\1", text) for text in (gold_text, system)))
    for pair in result:
        whole = combined(correction_for(result, error) for error in result.errors_in(pair.number))
        gold = corrected(result.corpus, pair.gold, whole)
        again = evaluate(gold.source + "\n", pair.system.source + "\n").score.main
        assert again.correct == again.gold == again.system


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        ("(ADVP (SBAR (RB up)))", "(PRT (PRN (PRT (RB up))))", ["ADVP", "PRN", "PRT"]),
        ("(ADVP (ADVP (RB up)))", "(PRT (RB up))", ["ADVP"]),
    ],
)
def test_accepting_a_doubled_bracket_allows_for_labels_that_score_as_equal(gold, system, expected):
    gold, system = (f"(S (VB go) {phrase})\n" for phrase in (gold, system))
    labels = re.findall(r"\((\w+)", mended(gold, system))
    assert sorted(labels) == [*expected, "RB", "S", "VB"]


def rewritten(text, *edits):
    corpus = ledger_for(text).corpus
    gold = corpus.sentence(1)
    layer = "upos" if "upos" in gold.tags else "xpos"
    edit = corpus.formalism.editor().edit
    return corrected(corpus, gold, combined(edit(gold, *each, layer) for each in edits)).source


def test_a_moved_bracket_keeps_its_function_tags_and_traces():
    gold = (
        "(S (VP (VB go) (S-PRP (NP-SBJ (-NONE- *)) (VP (VB fish) (NP (-NONE- *T*)) (RB now)))))\n"
    )
    system = "(S (VP (VB go) (S (VP (VB fish))) (RB now)))\n"
    result = evaluate(gold, system)
    pair, (error,) = result.pair(1), result.errors
    after = corrected(result.corpus, pair.gold, correction_for(result, error))
    assert after.source == gold.replace(" (RB now)))))\n", ")) (RB now)))")


def test_editing_a_tree():
    tree = "(S\n  (NP-SBJ-1 (DT the) (NN sea) (NN wall))\n  (VP (VBD fell)))\n"
    assert rewritten(tree, ("label", 0, 3, "NX")) == tree.replace("NP-", "NX-").strip()
    assert rewritten(tree, ("tag", 1, 2, "JJ")) == tree.replace("NN sea", "JJ sea").strip()
    assert "(DT the) (NML (NN sea) (NN wall)))\n" in rewritten(tree, ("add", 1, 3, "NML"))
    assert rewritten(tree, ("remove", 3, 4, "VP")).endswith("wall))\n  (VBD fell))")
    for bad, message in [
        (("add", 2, 4, "VP"), 'VP over "wall fell" would cross NP over "the sea wall"'),
        (("remove", 1, 3, "NP"), "gold has no bracket over just"),
        (("tag", 0, 1, "D T"), "cannot stand in this format"),
        (("tag", 0, 2, "DT"), "a single word"),
    ]:
        with pytest.raises(CorrectionError, match=message):
            rewritten(tree, bad)


@pytest.mark.parametrize(
    ("deps", "edits", "expected"),
    [
        ("2:nmod:on", [("head", "1"), ("label", "obl")], "1:obl:on"),
        ("2:nmod:on", [("label", "appos")], "2:appos"),
        ("1:nsubj|2:nmod|2.1:obj", [("head", "4")], "1:nsubj|2.1:obj|4:nmod"),
        ("1:ref", [("head", "4")], "1:ref"),
        ("_", [("head", "4")], "_"),
    ],
)
def test_an_enhanced_arc_follows_the_basic_arc_that_it_mirrors(deps, edits, expected):
    text = conllu("a/X/0/root b/X/1/obj c/X/2/nmod d/X/1/dep").replace("nmod\t_", f"nmod\t{deps}")
    for what, value in edits:
        text = rewritten(text, (what, 2, 3, value)) + "\n"
    assert read(text)[0][0].tags["deps"][2] == expected


def test_rows_keep_their_own_separators():
    text = conllu("a/X/0/root b/X/1/obj").replace("\t", "   ")
    assert rewritten(text, ("label", 1, 2, "obl")) == text.replace("obj", "obl").strip()


def test_the_second_of_two_equal_trees_on_a_line():
    Path("gold").write_text("7. (NP (NN a)) (NP (NN a)) (NP (NN b))\n")
    flag(ledger_for("gold"), 2, change=("tag", "DT"))
    run("review", "apply", "gold", "-o", "copy")
    assert Path("copy").read_text() == "7. (NP (NN a)) (NP (DT a)) (NP (NN b))\n"


def test_a_correction_that_breaks_the_tree_is_left_out_and_named():
    Path("gold").write_text(conllu("a/X/0/root b/X/1/obj c/X/2/nmod"))
    flag(ledger_for("gold"), 1, 1, change=("head", "3"))
    done = run("review", "export", "gold", "--format", "patch")
    assert done.stdout == "" and "gold:1: " in done.stderr and "in a cycle" in done.stderr


def test_a_folder_in_a_repository():
    subprocess.run(["git", "init", "-q", "repo"], check=True)
    Path("repo/my data").mkdir()
    for name, word in (("a.mrg", "cod"), ("b.mrg", "eel")):
        Path("repo/my data", name).write_text(f"(NP (NN {word}))\n")
    flag(ledger_for("repo/my data"), 2, change=("tag", "NNS"))
    run("review", "export", "repo/my data", "-o", "fix.patch")
    run("review", "apply", "repo/my data", "-o", "copy")
    with chdir("repo"):
        git_apply("../fix.patch")
    for folder in ("repo/my data", "copy"):
        texts = [path.read_text() for path in sorted(Path(folder).iterdir())]
        assert texts == ["(NP (NN cod))\n", "(NP (NNS eel))\n"]


def test_a_compressed_file_in_another_encoding_is_copied_and_never_overwritten():
    text = conllu("café/X/0/root")
    Path("gold.gz").write_bytes(packed := gzip.compress(text.encode("cp1252")))
    flag(ledger_for("gold.gz", encoding="cp1252"), 1, change=("tag", "NOUN"))
    command = ["review", "apply", "gold.gz", "--encoding", "cp1252", "-o"]
    run(*command, "copy.gz")
    assert gzip.decompress(Path("copy.gz").read_bytes()) == text.replace("X", "NOUN").encode(
        "cp1252"
    )
    assert run(*command, "gold.gz").exit_code == run(*command, "review.sqlite").exit_code == 2
    assert Path("gold.gz").read_bytes() == packed


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "dependencies"])
def test_tokens_cannot_be_accepted_but_can_be_flagged(paths):
    result = evaluate(*paths[:2])
    errors = result.where("class:tokenization")
    with pytest.raises(CorrectionError, match="changes to tokens"):
        accept_errors(result, errors)
    result.verdicts.mark(result, errors[:1], "gold-wrong")
    assert [error.id for error in result.where("verdict:gold-wrong")] == [errors[0].id]


def test_a_verdict_is_found_on_an_error_that_owns_no_item_and_has_a_class_of_the_users():
    Path("classes.toml").write_text('[classes]\nmine = "class:sentence-boundary"\n')
    gold, system = "go\tVB\n\nnow\tRB\n\n", "go\tVB\nnow\tRB\n\n"
    result = evaluate(gold, system, classes="classes.toml")
    assert result.verdicts.mark(result, result.where("class:mine"), "unsure") == 1
    assert len(evaluate(gold, system).where("verdict:unsure")) == 1
