"""See what a parser got wrong, and why. Start with `misparse.evaluate(gold, system)`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from misparse.core import VERSION as __version__

if TYPE_CHECKING:
    from misparse.api import evaluate
    from misparse.core.analysis import Analysis, Errors
    from misparse.core.explain.error import Error
    from misparse.core.index.grammar import QueryError
    from misparse.core.notes import InputError, MisparseError
    from misparse.core.score.convention import Metric
    from misparse.core.score.result import Score
    from misparse.core.totals import ClassTotal

# Imported on first use: Polars alone takes longer to load than a score takes to compute.
HOMES = {
    "evaluate": "api",
    "Analysis": "core.analysis",
    "Errors": "core.analysis",
    "ClassTotal": "core.totals",
    "Error": "core.explain.error",
    "QueryError": "core.index.grammar",
    "InputError": "core.notes",
    "MisparseError": "core.notes",
    "Metric": "core.score.convention",
    "Score": "core.score.result",
}
__all__ = [
    "Analysis",
    "ClassTotal",
    "Error",
    "Errors",
    "InputError",
    "Metric",
    "MisparseError",
    "QueryError",
    "Score",
    "__version__",
    "evaluate",
]


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'misparse' has no attribute {name!r}")
    return getattr(import_module(f"misparse.{HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
