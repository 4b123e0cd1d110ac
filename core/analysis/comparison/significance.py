"""Paired bootstrap intervals and approximate randomisation, over sentences."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted

Array = NDArray[np.float64]
# From totals, with a row for each resample, to a column for each statistic.
Statistics = Callable[[Array], Array]
CELLS = 2_000_000  # weights drawn at a time, to keep memory flat
MOST_RESAMPLES = 1_000_000
MARGIN = 10  # extreme shuffles that a significant result has room for


class Resampled(NamedTuple):
    """For each statistic, the second system's less the first's."""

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
    """`first` and `second` have a row of counts for each sentence."""
    random = np.random.default_rng(seed)
    size, width = first.shape
    totals = first.sum(axis=0, keepdims=True), second.sum(axis=0, keepdims=True)
    observed = (statistics(totals[1]) - statistics(totals[0]))[0]
    both = np.hstack([first, second])
    gaps = (second - first)[(second != first).any(axis=1)]  # to swap the others changes nothing
    # Single precision is twice as quick, and exact while no sum can reach 2**24.
    kind: type[np.floating] = np.float32 if both.sum(axis=0).max() < 2**22 else np.float64
    both, gaps = both.astype(kind), gaps.astype(kind)
    bootstrap, as_extreme = [], np.zeros_like(observed)
    for count in batches(resamples, size):
        weights = np.array(
            [np.bincount(row, minlength=size) for row in random.integers(size, size=(count, size))]
        )
        drawn = (weights.astype(kind) @ both).astype(float)
        bootstrap.append(statistics(drawn[:, width:]) - statistics(drawn[:, :width]))
        moved = random.integers(2, size=(count, len(gaps)), dtype=bool).astype(kind) @ gaps
        shuffled = statistics(totals[1] - moved) - statistics(totals[0] + moved)
        as_extreme += (np.abs(shuffled) >= np.abs(observed) - 1e-9).sum(axis=0)
    # The data as they are count as one shuffle, so p is never 0.
    return Resampled(observed, np.vstack(bootstrap), (as_extreme + 1) / (resamples + 1))


def batches(resamples: int, size: int) -> Iterator[int]:
    step = max(CELLS // size, 1)
    return (min(step, resamples - done) for done in range(0, resamples, step))


def interval(bootstrap: Array, alpha: float) -> tuple[float, float]:
    low, high = np.quantile(bootstrap, [alpha / 2, 1 - alpha / 2])
    return float(low), float(high)


def holm(p_values: list[float]) -> list[float]:
    """Adjusted so that the chance of any false alarm among them is at most the level."""
    adjusted = p_values.copy()
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = max(floor, min(p_values[index] * (len(p_values) - rank), 1))
    return adjusted
