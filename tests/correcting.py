"""Short ways to accept errors and to see the corrected file."""

from pathlib import Path

from helpers import run

from misparse import evaluate
from misparse.core.review.corrections import correction_for
from misparse.core.review.ledger import Change
from misparse.core.review.subjects import subject_of_error


def accept(result, error):
    """Accept an error, as the key does."""
    subject, correction = subject_of_error(result, error), correction_for(result, error)
    result.verdicts.ledger.give([Change(error.sentence, subject, "gold-wrong", None, correction)])


def mended(gold, system):
    """Return gold's text with all of a system's errors accepted."""
    Path("gold").write_bytes(gold.encode())
    result = evaluate("gold", system)
    for error in result.errors:
        accept(result, error)
    done = run("review", "apply", "gold", "-o", "mended")
    assert done.exit_code == 0 and "left out" not in done.stderr, done.stderr
    return Path("mended").read_bytes().decode()
