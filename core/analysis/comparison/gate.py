"""A gate for continuous integration, which fails a system that scores too low or got worse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log2

from misparse.core.align.pairs import Pair
from misparse.core.analysis.comparison.changes import ErrorChanges, left_out
from misparse.core.analysis.comparison.systems import OVERALL, Outcome, SystemComparison
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.study import Study
from misparse.core.scoring.convention import Metric, add_up
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.text import counted, did_you_mean

EVERY_CLASS = "classes"


def queries_among(guarded: Sequence[str], study: Study) -> list[str]:
    """Return those of the guarded things that are neither a class, `classes` nor `overall`."""
    names = [OVERALL, EVERY_CLASS, *study.evaluation().table.closed["class"]]
    queries = [what for what in guarded if what not in names]
    for query in queries:
        if not query.strip():
            raise MisparseError("--not-worse is empty: give overall, classes, a class or a query")
        if re.fullmatch(r"\w[\w-]*", query.strip()):  # or a mistyped class would be a search
            raise MisparseError(f"there is no class {query}{did_you_mean(query, names)}")
    return queries


def failures(
    comparison: SystemComparison, floors: Sequence[str], guarded: Sequence[str]
) -> list[str]:
    """Return the reasons why the gate fails, if it does. A gate that could not fail is refused.

    A floor is a number or `METRIC=NUMBER`; the baseline need reach it only if it is alone.
    What is guarded is `overall`, `classes`, one class, or one of the comparison's queries.
    """
    if floors or guarded:
        check_metrics(comparison)
    reasons: list[str] = []
    for floor in floors:
        for evaluation in comparison.evaluations[1:] or comparison.evaluations:
            reasons += below_floor(evaluation, floor)
    if guarded:
        check_selections(comparison, guarded)
        reasons += regressions(comparison, guarded)
        if not reasons:
            check_size(comparison, guarded)
    return reasons


def empty_classes(comparison: SystemComparison, guarded: Sequence[str]) -> Iterator[str]:
    """Yield a remark on each guarded class that no system has errors in.

    That is no reason to refuse the gate, since a later system may have some.
    """
    for what in dict.fromkeys(guarded):
        if what not in (OVERALL, EVERY_CLASS, *comparison.kinds):
            yield f"--not-worse {what}: no system has an error of this class, so it was not tested"


def below_floor(evaluation: Evaluation, floor: str) -> Iterator[str]:
    """Yield a reason to fail a system, if its score is below a floor."""
    score = evaluation.score
    name, _, number = floor.rpartition("=")
    metric = name or score.main_metric
    if metric not in score.metrics:
        raise MisparseError(f"there is no metric {metric}{did_you_mean(metric, score.metrics)}")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", number):
        raise MisparseError(f"a floor is a number or METRIC=NUMBER, not {floor!r}")
    if 0 < float(number) < 1:
        raise MisparseError(f"a floor is out of 100: for {number}, give {100 * float(number):g}")
    f1 = with_lost_sentences(evaluation, metric).f1
    if f1 < float(number):
        reason = f"{score.name}: {metric} {f1:.3f} is below {number}"
        if lost := score.sentences.left_out:
            reason += f", with the {counted(lost, 'sentence')} that it lost counted as wrong"
        yield reason


def with_lost_sentences(evaluation: Evaluation, name: str) -> Metric:
    """Return a metric in which the sentences that --official leaves out have nothing right."""
    metric = evaluation.score.metrics[name]
    if not evaluation.score.sentences.left_out:
        return metric
    counts = []
    for number, is_lost in enumerate(left_out(evaluation), 1):
        if is_lost:  # gold against itself gives the number of its items
            gold = evaluation.pair(number).gold
            itself = Pair(number, gold, gold, in_step=True)
            counts.append(evaluation.convention.count(itself, Notes()))
    lost = evaluation.convention.metrics(add_up(counts))[name]
    return replace(metric, gold=metric.gold + lost.gold)


def regressions(comparison: SystemComparison, guarded: Sequence[str]) -> Iterator[str]:
    """Yield a reason for each guarded thing that is significantly worse, and for lost parses."""
    watched = set(guarded)
    if EVERY_CLASS in guarded:
        watched.update(comparison.classes)
    if OVERALL in guarded and comparison.filter_name:
        watched.add(comparison.filter_name)
    for difference in comparison.differences:
        if difference.verdict == Outcome.WORSE and difference.of in watched:
            change = f"from {round(difference.before, 2)} to {round(difference.after, 2)}"
            p = f"p = {difference.p:.4f}"
            yield f"{difference.system}: {difference.of} got worse, {change} ({p})"
    sees_failed_parses = not comparison.where and (OVERALL in guarded or EVERY_CLASS in guarded)
    for changes in comparison.changes:
        yield from lost_sentences(changes, sees_failed_parses)


def lost_sentences(changes: ErrorChanges, sees_failed_parses: bool) -> Iterator[str]:
    """Yield a reason to fail a system that lost more sentences than the baseline, unseen by tests.

    A sentence that is left out is in no test, and one with no parse has no errors of other classes.
    """
    before, after = changes.baseline_lost, changes.system_lost
    if after <= before and not sees_failed_parses:
        before = changes.baseline.score.sentences.failed
        after = changes.system.score.sentences.failed
    if after > before:
        name = changes.system.score.name
        yield f"{name}: lost {counted(after, 'sentence')}, where the baseline lost {before:,}"


def check_metrics(comparison: SystemComparison) -> None:
    """Refuse systems that are scored on different things, as when one has only tags."""
    baseline = comparison.baseline.score
    for evaluation in comparison.evaluations:
        score = evaluation.score
        if score.main_metric != baseline.main_metric:
            raise MisparseError(
                f"{score.name} is scored by {score.main_metric} and {baseline.name} by "
                f"{baseline.main_metric}, so a gate cannot compare them"
            )


def check_selections(comparison: SystemComparison, guarded: Sequence[str]) -> None:
    """Refuse a filter or a query that selects no error of any system.

    A class that is named alone may have no errors: its name is checked, and it may get some.
    """
    where = comparison.where
    if where:
        check_selection(comparison, f"--where {where}", "")
    for what in guarded:
        if what in comparison.queries:
            check_selection(comparison, f"--not-worse {what}", what)
        elif where and what not in (OVERALL, EVERY_CLASS):
            check_selection(comparison, f"--not-worse {what} --where {where}", f"class={what}")


def check_selection(comparison: SystemComparison, option: str, query: str) -> None:
    """Refuse an option whose query selects none of the errors that match the filter."""
    if typos := comparison.baseline.table.values_not_in_gold(query or comparison.where):
        raise MisparseError(f"{option}: {typos[0]}")
    selections = comparison.matching
    if query:
        selections = [errors.where(query) for errors in selections]
    if not any(selections):
        reason = f"{option} matches no error of any system, so the gate could not fail"
        if hints := selections[0].hints:
            reason += f": {hints[0]}"
        raise MisparseError(reason)


def check_size(comparison: SystemComparison, guarded: Sequence[str]) -> None:
    """Refuse too few sentences: were all n of them worse, p would still be 2 / 2**n."""
    tests = len(comparison.changes) if set(guarded) == {OVERALL} else comparison.tests
    fewest = min(changes.sentences for changes in comparison.changes)
    if fewest < log2(2 * tests / comparison.alpha):
        raise MisparseError(
            f"no difference in {counted(fewest, 'sentence')} can be significant at "
            f"{comparison.alpha}, so --not-worse could not fail; use --min, or more sentences"
        )
