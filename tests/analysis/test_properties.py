"""What must hold for any treebank, checked against independent scorers."""

import io
import re
from collections import Counter

import pytest
import strategies
from helpers import compare, counts
from hypothesis import assume, given
from nltk import Tree
from strategies import randoms, treebank_pairs
from udtools import udeval

from misparse import InputError
from misparse.core.analysis import aligned
from misparse.core.errors.classes import CLASSES
from misparse.core.render.terminal.sentences import draw_error

PUNCTUATION = {",", ":", ".", "``", "''"}


def compared(gold, system, **settings):
    try:
        return compare(gold, system, **settings)
    except InputError as error:
        assume("no text in common" not in str(error))
        raise


@given(treebank_pairs())
def test_a_file_against_itself_is_perfect(pair):
    comparison = compare(pair[0], pair[0])
    assert not list(comparison.iter_errors())
    for name, metric in comparison.score.metrics.items():
        assert metric.gold == metric.system
        # The UD scorer matches every enhanced arc with each of its like, so repeats count extra.
        assert metric.correct == metric.gold or (name[0] == "E" and metric.correct > metric.gold)


def nltk_brackets(text, gold_tags):
    tree = Tree.fromstring(text)
    leaves = [p[:-1] for p in tree.treepositions("leaves") if tree[p[:-1]].label() != "-NONE-"]
    words = [leaf for leaf, tag in zip(leaves, gold_tags) if tag not in PUNCTUATION]
    brackets = Counter()
    for position in tree.treepositions()[1:]:
        node = tree[position]
        inside = [n for n, word in enumerate(words) if word[: len(position)] == position]
        if isinstance(node, Tree) and node.height() > 2 and inside:
            label = re.split("[-=]", node.label())[0].replace("PRT", "ADVP")
            brackets[label, inside[0], inside[-1] + 1] += 1
    return brackets, [tree[word].label() for word in words]


@given(randoms)
def test_equal_tokens_give_the_counts_of_a_plain_scorer(random):
    gold = system = ""
    total = Counter()
    sentences = strategies.segmentation(random, strategies.text(random))
    for words in sentences:
        tags = [random.choice(strategies.TAGS) for _ in words]
        one, other = strategies.tree(random, words, tags, True), strategies.tree(random, words)
        gold, system = gold + one, system + other
        (g, gold_tags), (s, system_tags) = nltk_brackets(one, tags), nltk_brackets(other, tags)
        total.update(correct=(g & s).total(), gold=g.total(), system=s.total(), complete=g == s)
        total.update(tags=sum(a == b for a, b in zip(gold_tags, system_tags)), words=len(gold_tags))
        for _, a, b in s.elements():
            total["crossing"] += any(c < a < d < b or a < c < b < d for _, c, d in g)
    comparison = compare(gold, system)
    assert counts(comparison) == (total["correct"], total["gold"], total["system"])
    assert counts(comparison, "tags") == (total["tags"], total["words"], total["words"])
    figures = comparison.score.statistics["all"]
    assert figures["average_crossing"] == pytest.approx(total["crossing"] / len(sentences))
    assert figures["complete_match"] == pytest.approx(100 * total["complete"] / len(sentences))


@given(randoms)
def test_retokenised_conllu_gives_the_counts_of_the_ud_scorer(random):
    characters = strategies.text(random, 25)
    gold, system = (
        "".join(
            strategies.dependencies(random, s) for s in strategies.segmentation(random, characters)
        )
        for _ in range(2)
    )
    expected = udeval.evaluate(
        *(udeval.load_conllu(io.StringIO(t), "", {}) for t in (gold, system))
    )
    comparison = compare(gold, system, official=True)
    assert {name: counts(comparison, name) for name in comparison.score.metrics} == {
        name: (score.correct, score.gold_total, score.system_total)
        for name, score in expected.items()
    }


@given(treebank_pairs())
def test_errors_partition_the_wrong_items(pair):
    comparison = compared(*pair)
    correct, gold, system = counts(comparison)
    errors = list(comparison.iter_errors())
    assert sum(len(error.missing) for error in errors) == gold - correct
    assert sum(len(error.extra) for error in errors) == system - correct
    assert len({error.id for error in errors}) == len(errors)
    assert all(error.class_ in CLASSES and error.explanation.endswith(".") for error in errors)
    for sentence in comparison:
        for side, owned in ((sentence.gold, "missing"), (sentence.system, "extra")):
            has = Counter(
                (re.split("[-=]", span.label)[0], span.start, span.end) for span in side.all_spans()
            )
            has.update((arc.label, arc.dependent, arc.head) for arc in side.all_arcs())
            has.update(
                (tag, word, layer)
                for word, tag in enumerate(side.layer("xpos"))
                for layer in ("", "xpos")
            )
            errors = comparison.explain(sentence)
            assert Counter(item[:3] for e in errors for item in getattr(e, owned)) <= has


@given(treebank_pairs())
def test_slices_add_up_to_the_score_and_open_every_error(pair):
    analysis = compared(*pair)
    owning = {error.id for error in analysis.errors if error.missing or error.extra}
    for field in {"label", "depth", "tag"} & set(analysis.slice_fields()):
        table = analysis.by(field)
        sums = tuple(table[name].sum() for name in ("correct", "gold", "system"))
        assert sums == counts(analysis)
        assert {
            id for query in table["query"] for id in analysis.where(query).frame["id"]
        } == owning


@given(treebank_pairs())
def test_every_error_is_drawn_with_a_mark_for_each_item(pair):
    comparison = compared(*pair)
    for error in list(comparison.iter_errors())[:6]:
        sentence, others = comparison.pair(error.sentence), comparison.errors_in(error.sentence)
        for width, unfold in ((30, False), (200, False), (80, True)):
            lines = draw_error(comparison.formalism, sentence, error, others, width, 20, unfold)
            drawn = "".join(line.plain for line in lines)
            if error.class_ != "failed-parse":
                marks = (1, 1) if error.tags else (len(error.missing), len(error.extra))
                assert (drawn.count("✓"), drawn.count("✗")) == marks


@given(treebank_pairs())
def test_sentences_kept_as_text_reopen_with_the_same_errors(pair):
    expected = list(compared(*pair).iter_errors())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(aligned, "LARGE_INPUT", 0)
        assert list(compare(*pair).iter_errors()) == expected
