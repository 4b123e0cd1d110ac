"""Whatever is dropped, merged, split, repeated or moved, the words that came from gold pair."""

import os
import random
from pathlib import Path

import pytest
import strategies
from helpers import compare, conllu, counts, flat, penn
from hypothesis import given

from misparse.core.align import grouping
from misparse.core.analysis import aligned
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.run import pieces, workers
from misparse.core.analysis.run.scoring_run import collect_nothing
from misparse.core.analysis.settings import Settings
from misparse.core.support import source

RECURRING = ["Yeah .", "Thanks", "I know .", "Yeah"]


def drop(draw, sentences):
    at = draw.randrange(len(sentences))
    if len(sentences) > 6:
        del sentences[at : at + draw.randint(1, 4)]


def merge(draw, sentences):
    at = draw.randrange(len(sentences))
    sentences[at : at + 2] = [[word for sentence in sentences[at : at + 2] for word in sentence]]


def split(draw, sentences):
    at = draw.randrange(len(sentences))
    if len(words := sentences[at]) > 1:
        cut = draw.randrange(1, len(words))
        sentences[at : at + 1] = [words[:cut], words[cut:]]


def repeat(draw, sentences):
    at = draw.randrange(len(sentences))
    sentences.insert(draw.choice([at, draw.randrange(len(sentences))]), sentences[at])


def move(draw, sentences):
    at, size = draw.randrange(len(sentences)), draw.randint(1, 4)
    moved = sentences[at : at + size]
    del sentences[at : at + size]
    to = draw.randint(0, len(sentences))
    sentences[to:to] = moved


def numbered(sentences):
    """Each word with a number of its own, which its lemma will carry."""
    numbers = iter(range(10**9))
    return [[(form, next(numbers)) for form in sentence] for sentence in sentences]


def written(sentences):
    return "".join(
        "".join(
            f"{n}\t{form}\t{origin}\tX\t_\t_\t{n - 1}\tdep\t_\t_\n"
            for n, (form, origin) in enumerate(words, 1)
        )
        + "\n"
        for words in sentences
    )


def damaged(draw, gold, times):
    system = list(gold)
    for _ in range(times):
        draw.choice([drop, merge, merge, split, split, repeat, move])(draw, system)
    return system


def invented(draw, count, recurring=0.0):
    """Sentences in which no word occurs twice, and among them some short ones that recur."""
    letters = random.Random(draw.randrange(1000))
    words = {"".join(letters.choices("etaoinshrdlucmfw", k=5)): None for _ in range(12 * count)}
    unused = iter(words)
    return numbered(
        draw.choice(RECURRING).split()
        if letters.random() < recurring
        else [next(unused) for _ in range(letters.randint(1, 9))]
        for _ in range(count)
    )


def origins(sentences):
    return {origin for words in sentences for _, origin in words}


@given(strategies.randoms)
def test_every_word_that_came_from_gold_is_paired_with_it(draw):
    gold = invented(draw, 16)
    system = damaged(draw, gold, draw.randint(1, 14))
    comparison = compare(written(gold), written(system))
    assert counts(comparison, "Lemmas")[0] == len(origins(system))


@given(strategies.randoms)
def test_damage_that_is_far_apart_pairs_as_if_the_files_were_aligned_whole(draw):
    gold = invented(draw, 90)
    system = damaged(draw, gold, draw.randint(1, 6))
    comparison = compare(written(gold), written(system))
    assert counts(comparison, "Lemmas")[0] == len(origins(system))


@given(strategies.randoms)
def test_words_of_sentences_that_recur_are_paired_with_one_of_the_copies(draw):
    gold = invented(draw, 24, recurring=0.3)
    system = damaged(draw, gold, draw.randint(1, 10))
    comparison = compare(written(gold), written(system))
    assert counts(comparison, "Words")[0] >= len(origins(system))


A, B, C = "nora mended the torn sail", "ivo rowed across the bay", "the gulls followed the boat"


@pytest.mark.parametrize(
    "system",
    [
        [f"{A} {C}"],
        [B, f"{C} {A}"],
        [A, "the bay", C],
        [A, B, "the boat"],
        ["the bay", A, "ivo rowed across", C],
        [f"{A} the bay", "the boat the gulls followed"],
    ],
    ids=str,
)
def test_merges_and_splits_of_text_that_is_dropped_or_moved(system):
    gold = numbered(sentence.split() for sentence in (A, B, C))
    words = [word for sentence in gold for word in sentence]
    starts = {"the bay": 8, "the boat": 13, "the gulls": 10}
    forms = [form for form, _ in words]
    sentences = []
    for sentence in map(str.split, system):
        own = []
        for form, following in zip(sentence, [*sentence[1:], ""]):
            own.append(words[starts.get(f"{form} {following}", forms.index(form))])
        sentences.append(own)
    comparison = compare(written(gold), written(sentences))
    total = sum(map(len, sentences))
    assert counts(comparison, "Lemmas") == (total, 15, total)
    assert counts(comparison, "Sentences")[2] == len(system)


def test_brackets_of_a_merge_across_a_dropped_sentence():
    one, two = "[S [NP gulls/NNS] [VP followed/VBD]]", "[S [NP nora/NNP] [VP hummed/VBD]]"
    gold = penn(one) + flat(B) + penn(two)
    comparison = compare(gold, penn(f"[X {one} {two}]"))
    assert counts(comparison) == (6, 8, 7)
    assert [e.class_ for e in comparison.iter_errors()][:2] == ["sentence-boundary", "failed-parse"]


def withheld(lengths, ids):
    """Sentences of underscores, each of which has a relation of its own."""
    return [
        (f"# sent_id = {id}\n" if id else "")
        + conllu(" ".join(f"_/X/{word}/r{number}" for word in range(length)))
        for number, (length, id) in enumerate(zip(lengths, ids))
    ]


@pytest.mark.parametrize("prefix", ["s", ""])
def test_underscores_pair_by_id(prefix):
    gold = withheld([3] * 6, [f"{prefix}{n}" for n in range(6)])
    assert counts(compare("".join(gold), "".join(gold[n] for n in (0, 2, 5, 3, 4)))) == (15, 18, 15)


def test_underscores_pair_by_length_without_ids_or_when_numbered_afresh():
    lengths = [3, 5, 2, 5, 4, 3, 7]
    gold = withheld(lengths, [None] * 7)
    system = gold[:2] + gold[3:]
    assert counts(compare("".join(gold), "".join(system))) == (27, 29, 27)
    texts = (
        "".join(f"# sent_id = {n}\n{s}" for n, s in enumerate(side)) for side in (gold, system)
    )
    assert counts(compare(*texts)) == (27, 29, 27)


def test_a_line_of_underscores_is_text_like_any_other():
    gold = flat(A, "Darrell", "______", B, "______", C)
    assert counts(compare(gold, flat("Darrell ______", B, "______", C)), "tags") == (13, 18, 13)


def test_thousands_of_identical_sentences_with_failed_parses():
    system = [flat("thank you")] * 3000
    system[5] = system[1700] = "(())\n"
    comparison = compare(flat("thank you") * 3000, "".join(system))
    assert [error.sentence for error in comparison.iter_errors()] == [6, 1701]


def test_official_scores_do_not_reorder():
    def derivations(*words):
        return "".join(f"ID=1\n(<L N a a {word} N>)\n" for word in words)

    gold, system = (
        derivations("kettle", "dynamo", "fridge"),
        derivations("dynamo", "fridge", "kettle"),
    )
    assert counts(compare(gold, system), "supertags")[0] == 3
    assert counts(compare(gold, system, official=True), "supertags")[0] == 2


def test_only_the_stretches_that_differ_are_aligned():
    gold = invented(random.Random(2), 300)
    Path("gold").write_text(written(gold))
    for copies in (1, 3):
        kept = [words for number, words in enumerate(gold) if number not in (40, 200)]
        Path("system").write_text(written(words for words in kept for _ in range(copies)))
        scoring = Settings(jobs=1).scoring("gold", "system")
        scoring.run(collect_nothing)
        assert 0 < scoring.tally.longest_stretch < 20
        assert scoring.score("system").metrics["Lemmas"].correct == len(origins(kept))


@pytest.mark.parametrize("copies", [2, 20])
def test_k_best_lists_for_a_sentence_that_gold_repeats(copies):
    sentences = [[form for form, _ in words] for words in invented(random.Random(3), 40)]
    gold = numbered(sentences[:20] + [sentences[20]] * copies + sentences[21:])
    second_parses = [[(form, -1) for form, _ in words] for words in gold]
    system = [words for parses in zip(gold, second_parses) for words in parses]
    total = len(origins(gold))
    assert counts(compare(written(gold), written(system)), "Lemmas") == (total, total, total)


def test_a_sentence_that_moved_beside_its_twin_is_no_second_parse():
    sentences = [[form for form, _ in words] for words in invented(random.Random(4), 80)]
    gold = numbered([*sentences[:60], sentences[20], *sentences[60:]])
    system = [*gold[:21], gold[60], *gold[21:60], *gold[61:]]
    assert counts(compare(written(gold), written(system)), "Words")[0] == len(origins(gold))


def shrink_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "SIZE", 2_000)
    monkeypatch.setattr(grouping, "MOST_HELD", 2_000)
    monkeypatch.setattr(source, "CHUNK", 256)
    for module in (workers, aligned):
        monkeypatch.setattr(module, "LARGE_INPUT", 1_000)


def outcome(**settings):
    comparison = Evaluation("gold", "system", Settings(**settings))
    return comparison.score, sorted(comparison.notes), list(comparison.iter_errors())


def write_files(kind):
    """Write gold and a system of some kind, and return the words that the system has of gold."""
    draw = random.Random(1)
    gold = invented(draw, 300)
    system = {
        "shuffled": draw.sample(gold, len(gold)),
        "k-best": [words for words in gold for _ in range(3)],
        "uneven k-best": [
            words for words in gold[:90] + gold[93:] for _ in range(draw.randint(1, 6))
        ],
        "damaged": damaged(draw, gold, 40),
    }[kind]
    Path("gold").write_text(written(gold))
    Path("system").write_text(written(system))
    return origins(system)


def write_files_without_words():
    Path("gold").write_text("- (A0*)\nrun (V*)\n\n" * 600)
    Path("system").write_text("- (A1*)\nrun (V*)\n\n" * 600)
    Path("words").write_text("".join(f"owl{n} runs\n" for n in range(600)))


@pytest.mark.parametrize("kind", ["shuffled", "k-best", "uneven k-best", "damaged"])
def test_pieces_and_processes_change_nothing(kind, monkeypatch):
    words = write_files(kind)
    expected = outcome()
    assert expected[0].metrics["Lemmas"].correct == len(words)
    shrink_pieces(monkeypatch)
    assert len(Settings(jobs=1).scoring("gold", "system").run(collect_nothing)) > 8
    assert outcome(jobs=1) == expected
    assert outcome(jobs=2) == expected


def test_text_is_shared_among_pieces(monkeypatch):
    write_files_without_words()
    expected = outcome(text="words")
    assert "owl599" in expected[2][-1].explanation
    shrink_pieces(monkeypatch)
    assert len(Settings(jobs=1, text="words").scoring("gold", "system").run(collect_nothing)) > 3
    assert outcome(text="words", jobs=1) == expected
    assert outcome(text="words", jobs=2) == expected


def process_id(groups):
    collect_nothing(groups)
    return os.getpid()


@pytest.fixture(scope="module")
def scheduler():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("kind", ["shuffled", "k-best", "text"])
def test_a_cluster_changes_nothing(kind, scheduler, monkeypatch):
    settings = {}
    if kind == "text":
        write_files_without_words()
        settings["text"] = "words"
    else:
        write_files(kind)
    expected = outcome(**settings)
    shrink_pieces(monkeypatch)
    assert outcome(scheduler=scheduler, **settings) == expected
    scored_by = Settings(scheduler=scheduler, **settings).scoring("gold", "system").run(process_id)
    assert len(scored_by) > 3
    assert scored_by.count(os.getpid()) < len(scored_by) / 4
