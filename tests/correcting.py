"""Short ways to accept errors and to see the corrected file."""

from pathlib import Path

from helpers import run

from misparse import evaluate
from misparse.core.review.corrections import accept
from misparse.core.review.ledger import Change


def correction_for(result, error):
    comparison = result
    return accept(comparison.pair(error.sentence), error, comparison.scheme)


def accept_each(result):
    """Accept the errors one at a time, as the key does."""
    for error, (number, subject) in zip(result.errors, result.errors.subjects()):
        change = Change(number, subject, "gold-wrong", None, correction_for(result, error))
        result.ledger.give([change])


def mended(gold, system):
    """Return gold's text with all of a system's errors accepted."""
    Path("gold").write_bytes(gold.encode())
    accept_each(evaluate("gold", system))
    done = run("review", "apply", "gold", "-o", "mended")
    assert done.exit_code == 0 and "left out" not in done.stderr, done.stderr
    return Path("mended").read_bytes().decode()
