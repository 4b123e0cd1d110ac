"""The verdicts that a reviewer can give."""

GOLD_WRONG = "gold-wrong"
WITHDRAWN = "withdrawn"
VERDICTS = {
    GOLD_WRONG: "gold is wrong",
    "parser-wrong": "the parser is wrong",
    "both-acceptable": "both are acceptable",
    "guideline": "guideline or conversion",
    "unsure": "unsure",
}
