"""The verdicts that a reviewer can give."""

from misparse.core.support.enums import PlainEnum


class VerdictKind(PlainEnum):
    """What a reviewer says of an error or of some words."""

    GOLD_WRONG = "gold-wrong"
    PARSER_WRONG = "parser-wrong"
    BOTH_ACCEPTABLE = "both-acceptable"
    GUIDELINE = "guideline"
    UNSURE = "unsure"
    WITHDRAWN = "withdrawn"  # is stored when a verdict is taken back, and cannot be given


# The verdicts that can be given, each with its meaning. The keys are plain strings because Click
# would offer an enum's members by their names.
VERDICTS: dict[str, str] = {
    VerdictKind.GOLD_WRONG.value: "gold is wrong",
    VerdictKind.PARSER_WRONG.value: "the parser is wrong",
    VerdictKind.BOTH_ACCEPTABLE.value: "both are acceptable",
    VerdictKind.GUIDELINE.value: "guideline or conversion",
    VerdictKind.UNSURE.value: "unsure",
}
