import random

import pytest
import strategies
from helpers import classes, compare, conllu, counts, flat, penn
from hypothesis import given

from misparse import InputError
from misparse.core.align import grouping
from misparse.core.analysis.run import pieces
from misparse.core.support import source


def prose(count, seed=0):
    draw = random.Random(seed)
    vocabulary = [
        "".join(draw.choices("etaoinshrdlucmfw", k=draw.randint(2, 7))) for _ in range(300)
    ]
    return [" ".join(draw.choices(vocabulary, k=draw.randint(5, 14))) for _ in range(count)]


def coverage(comparison):
    return comparison.score.sentences.failed, comparison.score.sentences.unpaired


@given(strategies.randoms)
def test_lost_added_and_altered_sentences_cost_only_themselves(draw):
    gold = prose(25, draw.randrange(99))
    strangers = iter(prose(25, 100))
    system, lost, added = [], [], 0
    for number, sentence in enumerate(gold, 1):
        words, fate = sentence.split(), draw.randrange(12)
        if fate == 1 and len(lost) < 8:
            lost.append(number)
            continue
        if fate == 2:
            system.append(next(strangers))
            added += 1
        if fate == 3:
            del words[draw.randrange(1, len(words) - 1)]
        system.append(" ".join(words))
    comparison = compare(flat(*gold), flat(*system))
    assert coverage(comparison) == (len(lost), added)
    assert [e.sentence for e in comparison.iter_errors() if e.class_ == "failed-parse"] == lost
    assert counts(comparison) == (2 * (25 - len(lost)), 50, 2 * (25 - len(lost)))


@pytest.mark.parametrize("gap", [slice(0, 300), slice(50, 350), slice(100, 400)])
def test_a_long_stretch_that_one_file_lacks(gap):
    whole = prose(400)
    part = whole.copy()
    del part[gap]
    assert coverage(compare(flat(*whole), flat(*part))) == (300, 0)
    assert coverage(compare(flat(*part), flat(*whole))) == (0, 300)


def test_a_word_changed_in_every_sentence_and_a_stretch_missing():
    gold = prose(120)
    system = [" ".join([*s.split()[:2], "UNK", *s.split()[3:]]) for s in gold[:20] + gold[70:]]
    comparison = compare(flat(*gold), flat(*system))
    assert coverage(comparison) == (50, 0)
    assert counts(comparison, "tags")[0] == sum(len(s.split()) for s in system)


def test_a_missing_sentence_is_not_taken_for_its_near_twin():
    gold = ["the tide turned at five", "the tide turned at nine", "gulls followed us home"]
    comparison = compare(flat(*gold), flat(*gold[1:]))
    assert [(e.sentence, e.class_) for e in comparison.iter_errors()] == [(1, "failed-parse")]


def test_a_failed_parse_before_a_repeated_sentence():
    gold = flat("thank you kindly", "thank you kindly", "gulls followed us home")
    comparison = compare(gold, "(())\n" + flat("thank you kindly", "gulls followed us home"))
    assert [error.sentence for error in comparison.iter_errors()] == [1]


def test_the_missing_sentence_is_named_by_both_lines():
    gold = prose(3)
    (note,) = compare(flat(*gold), flat(gold[0], gold[2])).notes
    assert str(note).startswith("system:2: no parse of gold sentence 2 (gold:2)")


def test_a_dropped_word_is_not_carved_out_of_its_neighbour():
    comparison = compare(flat("we like the theory now"), flat("we like theory now"))
    assert counts(comparison, "tags") == (4, 5, 4)
    assert str(comparison.notes[0]) == "system:1: the text has nothing where gold has 'the'"


def test_a_dropped_word_in_sentences_that_were_run_together():
    gold = flat("nora mended the torn sail", "ivo rowed across the bay", "gulls followed us")
    system = flat("nora mended the sail ivo rowed", "across the bay", "gulls followed us")
    assert counts(compare(gold, system), "tags") == (12, 13, 12)


def test_escapes_and_quotes_are_the_same_words():
    gold = "(S (`` ``) (NP (-LRB- -LRB-) (CD 1\\/2) (NN café) (-RRB- -RRB-)) ('' ''))"
    system = "(S (`` “) (NP (-LRB- () (CD 1/2) (NN cafe\u0301) (-RRB- ))) ('' ”))"
    assert classes(gold, system) == []


def test_a_quote_moved_to_the_next_sentence_costs_no_bracket():
    one, two = "[NP We/PRP] [VP left/VBD] ./.", "[NP Fog/NN] [VP fell/VBD]"
    gold = penn(f"[S {one} ''/'']") + penn(f"[S {two}]")
    assert counts(compare(gold, penn(f"[S {one}]") + penn(f"[S ''/'' {two}]"))) == (6, 6, 6)


def test_conll_x_has_the_words_of_a_multiword_token_but_not_the_token():
    system = conllu("Va/VERB/0/root à/ADP/4/case le/DET/4/det port/NOUN/1/obl")
    gold = system.replace("2\tà", "2-3\tau" + "\t_" * 8 + "\n2\tà")
    assert counts(compare(gold, system)) == (4, 4, 4)


def test_unrelated_files_are_refused(monkeypatch):
    one, other = flat(*prose(60, 1)), flat(*prose(60, 2))
    with pytest.raises(InputError, match="system:1: has almost no text in common with gold"):
        compare(one, other)
    monkeypatch.setattr(pieces, "SIZE", 100)
    monkeypatch.setattr(grouping, "MOST_HELD", 100)
    monkeypatch.setattr(source, "CHUNK", 64)
    with pytest.raises(InputError, match="system:1: has almost no text in common with gold"):
        compare(one, other)


def test_formats_that_cannot_be_compared_are_both_named():
    with pytest.raises(InputError, match="CoNLL-U dependencies cannot be compared with the Penn"):
        compare(flat("a"), conllu("a/X/0/root"))
