"""The work on verdicts grows with their number, not with its square."""

import cProfile
import pstats

import pytest
from helpers import conllu, ledger_for

from misparse.core.errors.editor import Editor
from misparse.core.review.conflicts import conflicts
from misparse.core.review.ledger import Change
from misparse.core.review.outcome import Corrections
from misparse.core.review.subjects import subject_of_words


def calls_to_review(count, sentence, release):
    """Count the calls that it takes two reviewers to correct every sentence, and list that."""
    gold = "".join(map(sentence, range(count)))
    with cProfile.Profile() as profile:
        for name in ("ada", "bo"):
            ledger = ledger_for(gold, name, f"store{count}")
            ledger.give(
                Change(
                    n,
                    subject_of_words(ledger.corpus, n, 0, 1),
                    "gold-wrong",
                    None,
                    Editor().retag(s, 0, name, "upos"),
                )
                for n, s in enumerate(ledger.corpus, 1)
            )
        ledger = ledger_for(release(gold), store=f"store{count}")
        assert len(ledger.all()) == 2 * count
        assert len(conflicts(ledger.all())) == count
        assert not Corrections.of(ledger, ledger.all()).made
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "sentence",
    [
        lambda n: conllu("thanks/X/0/root"),
        lambda n: conllu(f"thanks/T{n}/0/root"),
        lambda n: "# sent_id = same\n" + conllu("thanks/X/0/root"),
    ],
    ids=["identical", "analysed differently", "with one id"],
)
@pytest.mark.parametrize(
    "release",
    [lambda gold: gold, lambda gold: conllu("hello/X/0/root") + gold],
    ids=["same file", "new release"],
)
def test_verdicts_on_identical_sentences(sentence, release):
    few, many = (calls_to_review(count, sentence, release) for count in (50, 200))
    assert many < 4.3 * few
