"""Paired bootstrap intervals and approximate randomisation, over sentences."""

from collections.abc import Callable, Iterator
from math import ceil
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted

type Array = NDArray[np.float64]
# Turns totals, with a row for each resample, into a column for each statistic.
type Statistics = Callable[[Array], Array]

CELLS = 2_000_000  # weights drawn at a time, to keep memory flat
MOST_RESAMPLES = 1_000_000
MARGIN = 10  # extreme shuffles that a significant result has room for


class Resampled(NamedTuple):
    """How two systems differ in each statistic: the second one's value less the first one's."""

    difference: Array
    bootstrap: Array  # a row for each resample
    p: Array  # two-sided


def enough_resamples(asked: int, tests: int, alpha: float) -> int:
    """Return the number asked for or, if p could then hardly reach the level, a larger one.

    No p is below 1 / (resamples + 1), and the correction multiplies it by the number of tests.
    """
    if not 0 < alpha < 1:
        raise MisparseError(f"the level must be between 0 and 1, not {alpha}")
    if tests / alpha > MOST_RESAMPLES:
        raise MisparseError(
            f"with {counted(tests, 'test')}, a level of {alpha} needs over {MOST_RESAMPLES:,} "
            "resamples, which is the limit; give a larger --alpha"
        )
    return max(asked, min(ceil(MARGIN * tests / alpha), MOST_RESAMPLES))


def resample(
    first: Array, second: Array, statistics: Statistics, resamples: int, seed: int
) -> Resampled:
    """Bootstrap and test the differences between two systems.

    `first` and `second` have a row of counts for each sentence.
    """
    random = np.random.default_rng(seed)
    sentences, width = first.shape
    first_total = first.sum(axis=0, keepdims=True)
    second_total = second.sum(axis=0, keepdims=True)
    observed = (statistics(second_total) - statistics(first_total))[0]
    both = np.hstack([first, second])
    # Only the sentences in which the systems differ matter when their outputs are swapped.
    gaps = (second - first)[(second != first).any(axis=1)]
    # Single precision is twice as quick, and exact while no sum can reach 2**24.
    precision: type[np.floating] = np.float32 if both.sum(axis=0).max() < 2**22 else np.float64
    both, gaps = both.astype(precision), gaps.astype(precision)
    bootstrap = []
    as_extreme = np.zeros_like(observed)
    for count in batch_sizes(resamples, sentences):
        # The bootstrap draws sentences with replacement, the same ones for both systems.
        draws = random.integers(sentences, size=(count, sentences))
        times_drawn = np.array([np.bincount(draw, minlength=sentences) for draw in draws])
        totals = (times_drawn.astype(precision) @ both).astype(float)
        bootstrap.append(statistics(totals[:, width:]) - statistics(totals[:, :width]))
        # Randomisation swaps the two outputs of each sentence on the toss of a coin.
        is_swapped = random.integers(2, size=(count, len(gaps)), dtype=bool)
        moved = is_swapped.astype(precision) @ gaps
        shuffled = statistics(second_total - moved) - statistics(first_total + moved)
        as_extreme += (np.abs(shuffled) >= np.abs(observed) - 1e-9).sum(axis=0)
    # The data as they are count as one shuffle, so p is never 0.
    return Resampled(observed, np.vstack(bootstrap), (as_extreme + 1) / (resamples + 1))


def batch_sizes(resamples: int, sentences: int) -> Iterator[int]:
    """Yield how many resamples to draw at a time."""
    most = max(CELLS // sentences, 1)
    for done in range(0, resamples, most):
        yield min(most, resamples - done)


def interval(bootstrap: Array, alpha: float) -> tuple[float, float]:
    """Return the percentile interval that leaves out the share `alpha` of the samples."""
    low, high = np.quantile(bootstrap, [alpha / 2, 1 - alpha / 2])
    return float(low), float(high)


def holm(p_values: list[float]) -> list[float]:
    """Correct p-values by Holm's method, so that any false alarm is as unlikely as the level."""
    corrected = p_values.copy()
    highest = 0.0
    smallest_first = sorted(enumerate(p_values), key=itemgetter(1))
    for rank, (index, p) in enumerate(smallest_first):
        highest = max(highest, min(p * (len(p_values) - rank), 1))
        corrected[index] = highest
    return corrected
