"""Overlays, and sentences too long or too deep for the usual drawings."""

import pytest
from helpers import compare, conllu, penn
from rich.text import Text

from misparse.core.render.terminal.canvas import width_of
from misparse.core.render.terminal.sentences import draw_error, draw_evaluated_error


def drawn(gold, system, width=80, **how):
    comparison = compare(gold, system)
    lines = draw_evaluated_error(comparison, comparison.errors_in(1)[0], width, **how)
    return [line.plain.rstrip() for line in lines[lines.index(Text()) + 1 :]]


PP = "saw/VERB/0/root men/NOUN/1/obj with/ADP/4/case hats/NOUN/{}"


def test_overlaid_arcs_show_what_is_shared_once():
    assert drawn(conllu(PP.format("2/nmod")), conllu(PP.format("1/obl")), overlay=True) == [
        "┏━━━┯━ saw  VERB root",
        "┃ ┏━┷▶ men  NOUN obj",
        "┃ ┃ ╭▶ with ADP  case",
        "┃ ┗▶┷━ hats NOUN nmod✓ gold",
        "┗▶━━━━ hats      obl✗ system",
    ]


def test_overlaid_brackets_may_cross():
    gold = penn("[NP [NML old/JJ sail/NN] maker/NN]")
    assert drawn(gold, penn("[NP old/JJ [NML sail/NN maker/NN]]"), overlay=True) == [
        "        old    sail   maker",
        "gold    ┗NML✓━━━━━━━┛",
        "system         ┗NML✗━━━━━━┛",
        "both    ╰NP───────────────╯",
    ]


def long_sentence(head_of, length=2000):
    return conllu(" ".join(f"w{n}/X/{head_of(n) * (n > 1)}/dep" for n in range(1, length + 1)))


def deep_tree(label, rightwards, depth=1000):
    words = [f"(NN w{n})" for n in range(depth + 1)]
    if rightwards:
        return "".join(f"({label} {word} " for word in words[:-1]) + words[-1] + ")" * depth + "\n"
    return f"({label} " * depth + words[0] + "".join(f" {word})" for word in words[1:]) + "\n"


EXTREMES = {
    "nested arcs": (
        long_sentence(lambda n: 1),
        long_sentence(lambda n: max(min(2002 - n, n - 1), 1)),
    ),
    "deep trees": (deep_tree("NP", True), deep_tree("VP", False)),
}


@pytest.mark.parametrize("overlay", [False, True])
@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_sentences_stay_narrow_and_keep_every_word(name, overlay):
    comparison = compare(*EXTREMES[name])
    pair = comparison.pair(1)
    lines = draw_error(
        comparison.formalism, pair, None, comparison.errors_in(1), 80, overlay=overlay
    )
    drawing = " ".join(line.plain for line in lines[lines.index(Text()) :])
    assert width_of(lines) < 120 and set(pair.gold.words) <= set(drawing.split())
    assert ("↑w" if pair.gold.all_arcs() else "+992 ") in drawing


def test_a_long_sentence_with_many_predicates_is_drawn_one_predicate_at_a_time():
    def props(label, predicates=range(0, 500, 5)):
        marks = {0: "(V*)", 1: f"({label}*", 3: "*)"}
        rows = (
            [f"v{w}" if w in predicates else "-", *(marks.get(w - p, "*") for p in predicates)]
            for w in range(500)
        )
        return "".join("\t".join(row) + "\n" for row in rows) + "\n"

    lines = drawn(props("A1"), props("A2"), unfold=True)
    assert len(lines) == 4 * 100 and sum("A2" in line for line in lines) == 100
