"""A gate for continuous integration."""

import re
from collections.abc import Sequence

from misparse.core.notes import MisparseError
from misparse.core.text import did_you_mean
from misparse.core.versus import Contest


def failures(contest: Contest, floors: Sequence[str], guarded: Sequence[str]) -> list[str]:
    """Why the gate fails, if it does. Unless it is alone, the baseline need not pass.

    A floor is a number or `METRIC=NUMBER`. What is guarded is `overall`, `classes` for each
    class, one class, or one of the contest's queries.
    """
    reasons = []
    for floor in floors:
        name, _, number = floor.rpartition("=")
        for score in (a.score for a in contest.analyses[1:] or contest.analyses):
            metric = name or score.main_metric
            if metric not in score.metrics:
                raise MisparseError(
                    f"there is no metric {metric}{did_you_mean(metric, score.metrics)}"
                )
            if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", number):
                raise MisparseError(f"a floor is a number or METRIC=NUMBER, not {floor!r}")
            if (f1 := score.metrics[metric].f1) < float(number):
                reasons.append(f"{score.name}: {metric} {f1:.3f} is below {number}")
    watched = {*guarded, *(contest.classes if "classes" in guarded else ())}
    for d in contest.differences:
        if d.verdict == "worse" and d.of in watched:
            change = f"from {round(d.before, 2)} to {round(d.after, 2)}"
            reasons.append(f"{d.system}: {d.of} got worse, {change} (p = {d.p:.4f})")
    return reasons
