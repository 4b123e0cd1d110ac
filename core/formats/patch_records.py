"""Makes a correction in a list of dependencies or grammatical relations, one to a line."""

import math
from collections import Counter
from collections.abc import Callable

from misparse.core.formats.format import WriteError
from misparse.core.formats.read_back import differences, wanted_facts
from misparse.core.formats.reader import Reader
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Arc
from misparse.core.model.sentence import Sentence

LAST_ROWS = ("<\\s>", "</s>", "<c>", "}")  # which follow a sentence's records


def patch_records(
    text: str,
    correction: Correction,
    sentence: Sentence,
    reader: Reader,
    write_arc: Callable[[Arc, Sentence], str],
) -> str:
    """Return a sentence's text with a line for each new arc, and without those of removed ones."""
    wanted = wanted_facts(sentence, correction)

    def distance(rows: list[str]) -> float:
        result = reader.parse(sentence.line, "\n".join(rows))
        return math.inf if result.problem else differences(wanted, result, sentence)

    added = Counter(correction.add) - Counter(correction.remove)
    try:
        new_rows = [write_arc(arc, sentence) for arc in added.elements() if isinstance(arc, Arc)]
    except WriteError as error:
        raise CorrectionError(str(error)) from None
    rows = text.split("\n")
    end = len(rows) - 1 if rows[-1].lstrip().startswith(LAST_ROWS) else len(rows)
    old_rows = rows[:end]
    rows[end:end] = new_rows
    # Rather than work out which line says what, drop each line that is better gone. That takes two
    # passes, since one line can depend on another, as `ncsubj` does on `passive`.
    for _ in range(2):
        for row in reversed(old_rows):
            if row not in rows:
                continue
            without_one = rows.copy()
            without_one.remove(row)
            # Some readers take a line that is repeated as one, and then all its copies must go.
            without_all = [other for other in rows if other != row]
            rows = min(rows, without_one, without_all, key=distance)
    return "\n".join(rows)
