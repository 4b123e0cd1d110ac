"""See what a parser got wrong, and why. Start with `misparse.evaluate(gold, system)`."""

from misparse.core import VERSION as __version__

# These are lazy because the command line imports this package too, and must start at once.
lazy from misparse.api import Evaluation, evaluate
lazy from misparse.core.analysis.errors import Errors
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
