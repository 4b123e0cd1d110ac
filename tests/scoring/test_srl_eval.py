"""Where --official once differed from srl-eval.pl. The figures are the scorer's on these files."""

import pytest
from helpers import compare, counts

# Gold and system, with `/` between rows; then the share of perfect propositions, and the rows
# Overall, V and Unlabeled as correct, gold and system.
CASES = {
    "a missing predicate without arguments is perfect": (
        "- */run (V*)", "-/-", 100, (1, 1, 1), (1, 2, 1), (1, 1, 1),
    ),
    "so is one with another lemma": (
        "- */run (V*)", "- (A0*)/ran (V*)", 100, (1, 1, 1), (1, 2, 1), (1, 1, 1),
    ),
    "an empty gold column is a proposition": (
        "- */run *", "- (A0*)/run (V*)", 50, (1, 1, 2), (1, 1, 2), (1, 1, 2),
    ),
    "a predicate without a lemma is not scored": (
        "- (V*)/- (A1*)", "- (V*)/- (A0*)", 100, (1, 1, 1), (1, 1, 1), (1, 1, 1),
    ),
    "a label around the verb is lost": (
        "- */run (A1(V*))", "- */run (V*)", 100, (1, 1, 1), (2, 2, 2), (1, 1, 1),
    ),
    "a nested argument is a piece of the outer one": (
        "- (A1*/- (A2*))/run (V*)", "- (A1*/- *)/run (V*)", 50, (1, 3, 2), (2, 2, 2), (1, 3, 2),
    ),
    "without labels, an argument in the verb's place is neither right nor wrong": (
        "- (A0*)/run (V*)", "- (V*)/run (A0*)", 50, (1, 2, 2), (1, 2, 2), (1, 1, 1),
    ),
}  # fmt: skip


def props(rows):
    return "- (A0*)\nrun (V*)\n\n" + rows.replace("/", "\n") + "\n\n"


@pytest.mark.parametrize("case", CASES)
def test_official_has_the_scorers_figures(case):
    gold, system, *expected = CASES[case]
    comparison = compare(props(gold), props(system), official=True)
    rows = [counts(comparison, name) for name in ("roles", "predicates", "unlabelled")]
    assert [comparison.score.metrics["propositions"].recall, *rows] == expected


def test_by_default_a_missing_predicate_is_never_perfect():
    comparison = compare(props("- */run (V*)"), props("-/-"))
    assert counts(comparison, "propositions") == (1, 2, 1)


def test_arguments_of_a_predicate_with_an_empty_gold_column_are_errors():
    comparison = compare(props("- */run *"), props("- (A0*)/run (V*)"), official=True)
    assert [error.class_ for error in comparison.iter_errors()] == ["extra"]
