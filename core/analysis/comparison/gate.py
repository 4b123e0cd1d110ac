"""A gate for continuous integration. One that could not fail is refused as bad usage."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log2

from misparse.core.align.pairs import Pair
from misparse.core.analysis.comparison.systems import ErrorChanges, SystemComparison, left_out
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.scoring.convention import Metric, add_up
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.text import counted, did_you_mean


def queries_among(guarded: Sequence[str], analysis: Evaluation) -> list[str]:
    """Return those of the guarded things that are neither a class, `classes` nor `overall`."""
    names = ["overall", "classes", *analysis.table.closed["class"]]
    queries = [what for what in guarded if what not in names]
    for query in queries:
        if not query.strip():
            raise MisparseError("--not-worse is empty: give overall, classes, a class or a query")
        if re.fullmatch(r"\w[\w-]*", query.strip()):  # or a mistyped class would be a search
            raise MisparseError(f"there is no class {query}{did_you_mean(query, names)}")
    return queries


def failures(contest: SystemComparison, floors: Sequence[str], guarded: Sequence[str]) -> list[str]:
    """Why the gate fails, if it does. Unless it is alone, the baseline need not pass.

    A floor is a number or `METRIC=NUMBER`. What is guarded is `overall`, `classes` for each
    class, one class, or one of the contest's queries.
    """
    if floors or guarded:
        check_metrics(contest)
    reasons = [
        reason
        for floor in floors
        for analysis in contest.analyses[1:] or contest.analyses
        for reason in below_floor(analysis, floor)
    ]
    if not guarded:
        return reasons
    check_selections(contest, guarded)
    watched = set(guarded)
    if "classes" in guarded:
        watched.update(contest.classes)
    if "overall" in guarded and contest.filter_name:
        watched.add(contest.filter_name)
    for d in contest.differences:
        if d.verdict == "worse" and d.of in watched:
            change = f"from {round(d.before, 2)} to {round(d.after, 2)}"
            reasons.append(f"{d.system}: {d.of} got worse, {change} (p = {d.p:.4f})")
    sees_failed_parses = not contest.where and not watched.isdisjoint(["overall", "classes"])
    for duel in contest.duels:
        reasons += lost_sentences(duel, sees_failed_parses)
    if not reasons:
        check_size(contest, guarded)
    return reasons


def below_floor(analysis: Evaluation, floor: str) -> Iterator[str]:
    score = analysis.score
    name, _, number = floor.rpartition("=")
    metric = name or score.main_metric
    if metric not in score.metrics:
        raise MisparseError(f"there is no metric {metric}{did_you_mean(metric, score.metrics)}")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", number):
        raise MisparseError(f"a floor is a number or METRIC=NUMBER, not {floor!r}")
    if 0 < float(number) < 1:
        raise MisparseError(f"a floor is out of 100: for {number}, give {100 * float(number):g}")
    if (f1 := with_lost_sentences(analysis, metric).f1) < float(number):
        reason = f"{score.name}: {metric} {f1:.3f} is below {number}"
        if lost := score.sentences.left_out:
            reason += f", with the {counted(lost, 'sentence')} that it lost counted as wrong"
        yield reason


def with_lost_sentences(analysis: Evaluation, name: str) -> Metric:
    """Return a metric in which the sentences that --official leaves out have nothing right."""
    comparison, metric = analysis, analysis.score.metrics[name]
    if not analysis.score.sentences.left_out:
        return metric
    counts = []
    for number, is_lost in enumerate(left_out(analysis), 1):
        if is_lost:  # gold against itself gives the number of its items
            gold = comparison.pair(number).gold
            itself = Pair(number, gold, gold, in_step=True)
            counts.append(comparison.convention.count(itself, Notes()))
    lost = comparison.convention.metrics(add_up(counts))[name]
    return replace(metric, gold=metric.gold + lost.gold)


def lost_sentences(duel: ErrorChanges, sees_failed_parses: bool) -> Iterator[str]:
    """Fail a system that lost more sentences than the baseline, where no test would count them.

    A sentence that is left out is in no test, and one with no parse has no errors of other classes.
    """
    before, after = duel.lost
    if after <= before and not sees_failed_parses:
        before, after = (side.score.sentences.failed for side in duel.sides)
    if after > before:
        name = duel.sides[1].score.name
        yield f"{name}: lost {counted(after, 'sentence')}, where the baseline lost {before:,}"


def check_metrics(contest: SystemComparison) -> None:
    """Refuse systems that are scored on different things, as when one has only tags."""
    baseline, *systems = (analysis.score for analysis in contest.analyses)
    for score in systems:
        if score.main_metric != baseline.main_metric:
            raise MisparseError(
                f"{score.name} is scored by {score.main_metric} and {baseline.name} by "
                f"{baseline.main_metric}, so a gate cannot compare them"
            )


def check_selections(contest: SystemComparison, guarded: Sequence[str]) -> None:
    """Refuse a filter or a query that selects no error of any system.

    A class that is named alone may have no errors: its name is checked, and it may get some.
    """
    selections = {f"--where {contest.where}": ""} if contest.where else {}
    for what in guarded:
        if what in contest.queries:
            selections[f"--not-worse {what}"] = what
        elif contest.where and what not in ("overall", "classes"):
            selections[f"--not-worse {what} --where {contest.where}"] = f"class={what}"
    for option, query in selections.items():
        for typo in contest.analyses[0].table.values_not_in_gold(query or contest.where):
            raise MisparseError(f"{option}: {typo}")
        found = [errors.where(query) for errors in contest.matching]
        if not any(found):
            hints = (found if query else contest.matching)[0].hints
            reason = f"{option} matches no error of any system, so the gate could not fail"
            raise MisparseError(": ".join([reason, *hints[:1]]))


def check_size(contest: SystemComparison, guarded: Sequence[str]) -> None:
    """Refuse too few sentences: were all n of them worse, p would still be 2 / 2**n."""
    tests = len(contest.duels) if set(guarded) == {"overall"} else contest.tests
    fewest = min(duel.sentences for duel in contest.duels)
    if fewest < log2(2 * tests / contest.alpha):
        raise MisparseError(
            f"no difference in {counted(fewest, 'sentence')} can be significant at "
            f"{contest.alpha}, so --not-worse could not fail; use --min, or more sentences"
        )
