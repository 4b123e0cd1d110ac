"""What the verdicts come to: the corrections that stand, conflicts, and agreement."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from misparse.core.comparison import Comparison
from misparse.core.model import Sentence
from misparse.core.notes import Note, Notes
from misparse.core.review.corrections import Correction, CorrectionError, combined
from misparse.core.review.ledger import Ledger, Placed
from misparse.core.review.patch import corrected
from misparse.core.score.convention import Metric, add_up


def disagree(one: Placed, other: Placed) -> bool:
    """Whether two reviewers say different things of the same subject, tag or arc."""
    if one.verdict.reviewer == other.verdict.reviewer:
        return False
    if one.key() != other.key():
        return (
            bool(one.sentence)
            and one.sentence == other.sentence
            and one.correction.clashes(other.correction)
        )
    both_correct = one.correction and other.correction
    different = set(one.correction.add) != set(other.correction.add)
    return one.verdict.verdict != other.verdict.verdict or bool(both_correct and different)


def conflicts(verdicts: Iterable[Placed]) -> list[tuple[Placed, Placed]]:
    near: dict[object, list[Placed]] = {}
    for placed in verdicts:
        near.setdefault(placed.sentence or placed.verdict.id, []).append(placed)
    return [pair for group in near.values() for pair in combinations(group, 2) if disagree(*pair)]


def standing(verdicts: Sequence[Placed]) -> list[Placed]:
    """The verdicts whose corrections are still to be made, and which nobody disputes."""
    disputed = [placed for pair in conflicts(verdicts) for placed in pair]
    return [p for p in verdicts if p.correction and p.status == "open" and p not in disputed]


def attempt(ledger: Ledger, number: int, verdicts: Sequence[Placed]) -> tuple[Sentence, str | None]:
    """A sentence with some verdicts' corrections made, and why that is not a well-formed tree."""
    assert ledger.corpus
    gold = ledger.corpus.sentence(number)
    try:
        result = corrected(ledger.corpus, gold, combined(placed.correction for placed in verdicts))
    except CorrectionError as error:
        is_tree = gold.formalism in ("penn", "conllu")
        return gold, f"{'not a tree' if is_tree else 'left as it is'}: {error}"
    fault = result.tree_fault() if verdicts else None
    return result, fault.message if fault else None


def as_corrected(ledger: Ledger, number: int) -> tuple[Sentence, str | None]:
    """As `attempt`, with all the corrections that stand."""
    return attempt(ledger, number, standing(ledger.in_sentence(number)))


@dataclass
class Corrections:
    """By sentence, those that leave a well-formed tree; and notes on the others."""

    made: dict[int, Correction] = field(default_factory=dict)
    sentences: dict[int, Sentence] = field(default_factory=dict)
    left_out: list[Note] = field(default_factory=list)

    @classmethod
    def of(cls, ledger: Ledger, verdicts: Sequence[Placed]) -> Corrections:
        by_sentence: dict[int, list[Placed]] = {}
        for placed in verdicts:
            if placed.sentence:
                by_sentence.setdefault(placed.sentence, []).append(placed)
        corrections = cls()
        for number, here in by_sentence.items():
            if any(placed.correction and placed.status != "resolved" for placed in here):
                corrections._add(ledger, number, here)
        return corrections

    def _add(self, ledger: Ledger, number: int, verdicts: list[Placed]) -> None:
        wanted = standing(verdicts)
        sentence, fault = attempt(ledger, number, wanted)
        reasons = [f"the result is {fault}"] if fault else []
        for placed in verdicts:
            if placed.correction and placed.status != "resolved" and placed not in wanted:
                reasons.append(
                    "reviewers disagree" if placed.status == "open" else "gold has changed"
                )
        for reason in dict.fromkeys(reasons):
            cause = f"a correction of sentence {number} is left out: {reason}"
            self.left_out.append(Note(sentence.path, sentence.line, cause))
        if wanted and not fault:
            self.made[number] = combined(placed.correction for placed in wanted)
            self.sentences[number] = sentence

    def score(self, comparison: Comparison) -> Metric:
        """The main metric as it would be against the corrected treebank."""
        convention, counts = comparison.convention, [comparison.counts]
        for number, sentence in self.sentences.items():
            pair = comparison.pair(number)
            counts.append(tuple(-count for count in convention.count(pair, Notes())))
            counts.append(convention.count(replace(pair, gold=sentence), Notes()))
        return convention.main(add_up(counts))


def agreement(verdicts: Sequence[Placed]) -> list[dict[str, Any]]:
    """Observed agreement, Cohen's kappa and Krippendorff's alpha, over the subjects they share.

    For each two reviewers and, if there are more, for all. A coefficient is None where everyone
    always gave the same verdict, as chance then explains everything.
    """
    given: dict[str, dict[str, str]] = {}
    for placed in verdicts:
        given.setdefault(placed.verdict.reviewer, {})[repr(placed.key())] = placed.verdict.verdict
    rows = []
    for team in [
        *combinations(sorted(given), 2),
        *([tuple(sorted(given))] if len(given) > 2 else []),
    ]:
        shared = {
            item for a, b in combinations(team, 2) for item in given[a].keys() & given[b].keys()
        }
        data = [
            (name, item, given[name][item]) for name in team for item in shared & given[name].keys()
        ]
        if not shared:
            continue
        from nltk.metrics.agreement import AnnotationTask  # slow to import

        task, varied, is_pair = (
            AnnotationTask(data),
            len({row[2] for row in data}) > 1,
            len(team) == 2,
        )
        rows.append(
            {
                "reviewers": ", ".join(team),
                "shared": len(shared),
                "observed": task.avg_Ao() if is_pair else None,
                "kappa": task.kappa() if varied and is_pair else None,
                "alpha": task.alpha() if varied else None,
            }
        )
    return rows
