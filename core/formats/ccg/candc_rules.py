"""The dependencies that C&C makes and CCGbank lacks, which C&C's scorer leaves out."""

IGNORED_RULES = {7, 11, 12, 14, 15, 16, 17, 51, 52, 56, 91, 92, 95, 96, 98}
# By the predicate's category and the argument's slot.
IGNORED_UNDER_RULE = {
    ("conj", "1"): {0},
    (r"(S[to]\NP)/(S[b]\NP)", "1"): {0, 2, 3, 6, 9},
    (r"(S[b]\NP)/NP", "1"): {6},
    (r"(S[b]\NP)/PP", "1"): {6},
    (r"((S[b]\NP)/PP)/NP", "1"): {6},
    ("S/S", "1"): {5, 13, 55},
    (r"(S/S)\(S/S)", "2"): {97},
    (r"(S\NP)\(S\NP)", "2"): {4, 8, 93},
    (r"(S\NP)/(S\NP)", "2"): {18, 94},
}
# Under rule 0, the first slot of these words with these categories.
IGNORED_SUBJECTS = {
    *(("be", rf"(S[b]\NP)/(S[{form}]\NP)") for form in ("pss", "adj", "ng")),
    *(("been", rf"(S[pt]\NP)/(S[{form}]\NP)") for form in ("pss", "adj", "ng")),
    *(("have", rf"(S[b]\NP)/(S[{form}]\NP)") for form in ("pt", "to")),
    ("going", r"(S[ng]\NP)/(S[to]\NP)"),
    ("Here", r"S[adj]\NP"),
    ("from", r"((NP\NP)/(NP\NP))/NP"),
}
# Likewise, but only where the subject is "there".
EXISTENTIAL = {("be", r"(S[b]\NP)/NP"), ("been", r"(S[pt]\NP)/NP")}


def is_ignored(predicate: str, category: str, slot: str, argument: str, rule: int) -> bool:
    """Return whether a dependency is left out. `rule` is the number of the rule that made it."""
    if rule in IGNORED_RULES or rule in IGNORED_UNDER_RULE.get((category, slot), ()):
        return True
    if slot != "1" or rule != 0:
        return False
    if argument in ("there", "There") and (predicate, category) in EXISTENTIAL:
        return True
    return (predicate, category) in IGNORED_SUBJECTS
