"""See what a parser got wrong, and why. Start with `misparse.evaluate(gold, system)`."""

from misparse.core import VERSION as __version__

# Polars alone takes longer to load than a score takes to compute.
lazy from misparse.api import evaluate
lazy from misparse.core.analysis.evaluation import Errors, Evaluation
lazy from misparse.core.analysis.query.grammar import QueryError
lazy from misparse.core.analysis.totals import ClassTotal
lazy from misparse.core.errors.error import Error
lazy from misparse.core.scoring.convention import Metric
lazy from misparse.core.scoring.result import Score
lazy from misparse.core.support.notes import InputError, MisparseError

__all__ = [
    "ClassTotal",
    "Error",
    "Errors",
    "Evaluation",
    "InputError",
    "Metric",
    "MisparseError",
    "QueryError",
    "Score",
    "__version__",
    "evaluate",
]
