"""Measures how far reviewers agree in their verdicts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any

lazy from nltk.metrics.agreement import AnnotationTask

from misparse.core.review.placing import LocatedVerdict


def agreement(verdicts: Sequence[LocatedVerdict]) -> list[dict[str, Any]]:
    """Return a row of figures for each two reviewers and, if there are more, one for all.

    The figures are observed agreement, Cohen's kappa and Krippendorff's alpha, over the subjects
    that at least two of the reviewers judged. A coefficient is None if everyone always gave the
    same verdict, as chance then explains everything.
    """
    by_reviewer: dict[str, dict[str, str]] = defaultdict(dict)
    for placed in verdicts:
        by_reviewer[placed.reviewer][repr(placed.key)] = placed.verdict.verdict
    reviewers = tuple(sorted(by_reviewer))
    groups: list[tuple[str, ...]] = list(combinations(reviewers, 2))
    if len(reviewers) > 2:
        groups.append(reviewers)

    rows = []
    for group in groups:
        judged = Counter(subject for name in group for subject in by_reviewer[name])
        shared = {subject for subject, count in judged.items() if count > 1}
        if not shared:
            continue
        judgements = [
            (name, subject, verdict)
            for name in group
            for subject, verdict in by_reviewer[name].items()
            if subject in shared
        ]
        task = AnnotationTask(judgements)
        is_varied = len({verdict for _, _, verdict in judgements}) > 1
        is_pair = len(group) == 2
        rows.append(
            {
                "reviewers": ", ".join(group),
                "shared": len(shared),
                "observed": task.avg_Ao() if is_pair else None,
                "kappa": task.kappa() if is_varied and is_pair else None,
                "alpha": task.alpha() if is_varied else None,
            }
        )
    return rows
