import json
from pathlib import Path

import pytest
from browsing import browsing
from helpers import (
    DEPS,
    SHARED,
    TAGS,
    TREES,
    conllu,
    flag,
    git_apply,
    ledger_for,
    needs_shared,
    run,
)

from misparse import evaluate, sample_data

BIOMEDICAL = ["--rules", "biomedical", "--train", TREES[0]]


def checked(*arguments):
    return json.loads(run("rules", *arguments, "--format", "json").stdout)


def rules(text):
    Path("rules.toml").write_text(text)
    return "--rules", "rules.toml"


def test_the_biomedical_pack_rule_by_rule_and_together():
    found = checked(*TAGS, *BIOMEDICAL, "--corrected", "corrected")
    effects = {row["rule"]: (row["in_gold"], row["fixes"], row["breaks"]) for row in found["rules"]}
    assert effects == {
        "hyphen": (0, 2, 0),
        "hyphenated-compound": (1, 1, 1),
        "digits-and-letters": (0, 5, 0),
        "gene-name": (0, 3, 0),
        "no-new-names": (1, 3, 1),
        "together": (2, 11, 2),
    }
    assert found["rules"][-1]["after"] == pytest.approx(
        evaluate(TAGS[0], "corrected").score.main.f1, abs=1e-4
    )
    assert found["rules"][-1]["error_reduction"] == pytest.approx(100 * 9 / 15)
    assert Path("corrected").read_text().startswith("The/DT Kelp2/NN gene/NN slows/VBZ")


@needs_shared
def test_the_pack_on_real_articles():
    gold, system, train = (
        SHARED / f"data/tags/{name}.tags" for name in ("gold", "web-trained", "web-train")
    )
    together = checked(gold, system, "--rules", "biomedical", "--train", train, "--top", "0")[
        "rules"
    ][-1]
    assert round(together["before"], 2) == 82.58 and together["after"] >= 87.5


@pytest.mark.parametrize(
    ("paths", "rule"),
    [
        (DEPS, "when = 'label=advmod head.upos:VERB prev.word:very'\nthen = 'label=xcomp'"),
        (TREES, "when = 'label=ADVP prev.word:very,smelled'\nthen = 'label=ADJP'"),
    ],
    ids=["dependencies", "trees"],
)
def test_a_rule_that_names_a_label_predicts_the_new_score(paths, rule):
    effect = checked(*paths[:2], *rules(f"[mine]\n{rule}"), "--corrected", "corrected")["rules"][-1]
    assert (effect["fixes"], effect["breaks"]) == (1, 0)
    assert effect["after"] == pytest.approx(evaluate(paths[0], "corrected").score.main.f1, abs=1e-4)


def test_the_first_rule_that_applies_to_a_word_wins():
    Path("gold").write_text("cod/NN eel/NN\n")
    book = "[a]\nwhen = 'word:cod'\nthen = 'tag=NN'\n[b]\nwhen = ''\nthen = 'tag=NNS'"
    run("rules", "gold", *rules(book), "--corrected", "corrected")
    assert Path("corrected").read_text() == "cod/NN eel/NNS\n"


def test_neighbours_stop_at_the_edge_of_the_sentence():
    Path("gold").write_text("a/DT gene/NN b/DT\ngene/NN c/DT\n")
    found = checked("gold", *rules("[x]\nwhen = 'next.word:gene or prev.word:b'\nthen = 'tag=NN'"))
    assert [violation["word"] for violation in found["violations"]] == ["a"]


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("go/VERB/0/root !/PUNCT/1/dep", "punctuation-is-punct"),
        ("go/VERB/0/root x/SYM/1/punct", "punct-is-punctuation"),
        ("has/VERB/2/aux:pass gone/VERB/0/root", "auxiliary"),
        ("all/ADV/2/det men/NOUN/0/root", "determiner"),
        ("go/VERB/0/root home/NOUN/1/advmod", "adverbial"),
        ("see/VERB/0/root men/NOUN/1/obj today/NOUN/2/obl", "oblique-on-noun"),
        ("go/VERB/0/root today/NOUN/1/nmod", "nominal-on-verb"),
        ("see/VERB/0/root a/X/1/obj b/X/1/obj", "one-of-each"),
        ("a/X/2/conj b/X/0/root", "head-first"),
        ("we/PRON/2/nsubj have/AUX/3/aux gone/VERB/0/root", "function-word-is-leaf"),
        ("go/VERB/0/root of/ADP/1/advmod course/NOUN/2/fixed", None),
    ],
)
def test_the_ud_pack_is_the_default_for_ud(sentence, rule):
    Path("gold").write_text(conllu(sentence))
    assert {violation["rule"] for violation in checked("gold")["violations"]} == {rule} - {None}


def test_violations_in_gold_feed_the_suspects():
    found = json.loads(run("suspects", TAGS[0], *BIOMEDICAL, "--format", "json").stdout)
    (suspect,) = (suspect for suspect in found if suspect["text"] == "well-fed")
    assert "breaks the rule hyphenated-compound" in suspect["reason"] and suspect[
        "change"
    ].endswith("JJ → NN")


@pytest.mark.parametrize(
    ("book", "message"),
    [
        (
            "\n[x]\nwhen = 'wrod:a'\nthen = 'tag=NN'",
            "rules.toml:2: x: there is no field wrod; did you mean word?",
        ),
        ("[x]\nwhen = 'word:a'", "rules.toml:1: x: a rule has the queries `when` and `then`"),
        (
            "[x]\nwhen = 'unseen:yes'\nthen = 'tag=NN'",
            "rules.toml:1: x: unseen needs the training data",
        ),
        ("[x]\nwhen = 'word:a'\nthen = 'tag='", "rules.toml:1: x: the query lacks a value"),
    ],
)
def test_a_bad_rule_is_named_by_line(book, message):
    done = run("rules", *TAGS, *rules(book))
    assert done.exit_code == 2 and done.stderr.startswith(message)


def test_tagged_text_can_be_patched():
    Path("gold").write_bytes(b"a\tDT\r\ncod\tJJ\r\n\r\n")
    flag(ledger_for("gold"), 1, 1, change=("tag", "NN"))
    run("review", "export", "gold", "-o", "fix.patch")
    git_apply("fix.patch")
    assert Path("gold").read_bytes() == b"a\tDT\r\ncod\tNN\r\n\r\n"


async def test_the_screen_in_the_demo():
    async with browsing(*TAGS, **sample_data.options("rules")) as user:
        await user.press("7")
        await user.sees("+11 −2", "fixes it", "NNP✗")
        await user.filter("side:gold")
        await user.sees("2 violations", "Gold has NNP for", '"Bergen".', "by the rule")
        await user.press("a")
        await user.sees("NNP → NN", "1 flagged")
        await user.press("i")
        await user.sees("together", "93.18")


def test_a_rule_on_supertags_counts_towards_their_accuracy():
    Path("gold").write_text("Gulls|NNS|N fly|VBP|S\\NP\n")
    Path("system").write_text("Gulls|NNS|NP fly|VBP|S\\NP\n")
    Path("my.toml").write_text('[noun]\nwhen = "word:gulls"\nthen = "tag=N"\n')
    done = run("rules", "gold", "system", "--rules", "my.toml", "--format", "json")
    effect = json.loads(done.stdout)["rules"][0]
    assert (effect["metric"], effect["before"], effect["after"]) == ("supertags", 50, 100)
