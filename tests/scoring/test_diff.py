"""Every convention has a diff, which agrees with its counts and with the errors."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misparse import sample_data
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.model.items import unlayered
from misparse.core.scoring.diff import unmatched

keys = st.lists(st.integers(0, 5), max_size=8)


@given(keys, keys)
def test_items_match_one_to_one(gold, system):
    missing, extra = unmatched(gold, system, gold, system)
    assert Counter(missing) == Counter(gold) - Counter(system)
    assert Counter(extra) == Counter(system) - Counter(gold)


def test_the_first_copies_get_the_partners():
    assert unmatched("abc", "xyz", [1, 1, 2], [2, 1, 2]) == (["b"], ["z"])


@pytest.mark.parametrize("demo", sample_data.DEMOS)
def test_the_diff_holds_what_the_main_metric_counts_and_the_errors_own(demo):
    gold, system, *_ = map(str, sample_data.paths(demo))
    evaluation = Evaluation(gold, system, Settings(**sample_data.options(demo)))
    convention, wrong = evaluation.convention, 0
    for pair, counts in zip(evaluation, evaluation.sentence_counts):
        diff, main = convention.diff(pair), convention.main(counts)
        assert diff.counts() == (main.correct, main.gold, main.system)
        errors = evaluation.explain(pair)
        for side in ("missing", "extra"):
            owned = [item for error in errors for item in getattr(error, side)]
            assert Counter(map(unlayered, getattr(diff, side))) == Counter(map(unlayered, owned))
        wrong += len(diff.missing)
    assert wrong
