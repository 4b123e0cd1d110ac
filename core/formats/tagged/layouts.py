"""The layouts of tagged and supertagged text, and how to tell which one a file has."""

import re
from collections.abc import Iterable
from functools import cache

from misparse.core.formats.cells import sample
from misparse.core.formats.surroundings import between_backticks, is_markup

# A word and its tag in each layout. The tag follows the last separator, so "1/2/CD" is "1/2".
LAYOUTS = {
    "tab": r"^ *+([^\t\r\n]*\S) *+\t *+([^\s]++)[ \t]*+(?=\r|$)",
    "slash": r"(?<!\S)(\S+)/([^\s/]++)(?!\S)",
    "underscore": r"(?<!\S)(\S+)_([^\s_]++)(?!\S)",
    "space": r"^ *+(?!\(\w\S*+ .*\))(\S++) ++(\S++)[ \t]*+(?=\r|$)",
}
COLUMN_LAYOUTS = ("tab", "space")  # in which a line has one word
SUPERTAGGED = {
    # Lemma, POS, chunk and entity stand between.
    "six bars": r"(?<!\S)(\S+)(?:\|[^\s|]*+){4}\|([^\s|]++)(?!\S)",
    "three bars": r"(?<!\S)(\S+)\|[^\s|]*+\|([^\s|]++)(?!\S)",
}
SEPARATORS = {"slash": "/", "underscore": "_"}
FULL_STOPS = {".", "?", "!", "。"}
LEAD_IN = re.compile(r"\d+[.)\t] *|[^/_|:]*: +")  # such as "1. " or "Output: "


@cache
def pattern_of(layout: str) -> re.Pattern[str]:
    """Return the pattern whose two groups are a word and its tag in a layout."""
    return re.compile((LAYOUTS | SUPERTAGGED)[layout], re.MULTILINE)


def tokens_of(text: str) -> list[str]:
    """Return the tokens of tagged text, without the brackets around its chunks."""
    tokens = text.split()
    return [token for token in tokens if token not in ("[", "]")] if "[" in text else tokens


def fits(layout: str, line: str) -> bool:
    """Return whether a line has nothing but tagged words in a layout."""
    if layout in COLUMN_LAYOUTS:
        return bool(pattern_of(layout).match(line))
    return all(map(pattern_of(layout).fullmatch, tokens_of(line)))


def tagged_part(layout: str, line: str) -> str:
    """Return a line of tagged words without the backticks or the lead-in that it may have."""
    inside = between_backticks(line)
    if inside and fits(layout, inside) and not inside.startswith(("/", "_", "|")):
        return inside
    lead_in = LEAD_IN.match(line)
    rest = line[lead_in.end() :] if lead_in else ""
    return rest if rest.strip() and fits(layout, rest) else line


def is_surrounding(line: str) -> bool:
    """Return whether a line is markup, and not a word such as `#` or `%` with its tag."""
    has_tag = "\t" in line.strip() or len(line.split()) == 2 or line[1:2] in ("/", "_", "|")
    return is_markup(line) and (not has_tag or line.rstrip().endswith(">"))


def layout_of(head: str, layouts: Iterable[str] = LAYOUTS, least: float = 0.5) -> str | None:
    """Return the layout that most lines have, if more than the `least` share of them do."""
    lines = [line for line in sample(head) if line.strip() and not is_surrounding(line)]

    def has(layout: str, line: str) -> bool:
        if fits(layout, line):
            return True
        return layout not in COLUMN_LAYOUTS and tagged_part(layout, line) != line

    counts = {layout: sum(has(layout, line) for line in lines) for layout in layouts}
    if max(counts.get("tab", 0), counts.get("slash", 0)) > len(lines) / 3:
        counts.pop("space", 0)  # short lines of prose fit that too
    best = max(counts, key=counts.__getitem__)
    if best == "space":
        # Two lines of two words could be any prose, and an indented tree has many such lines.
        is_tree = sum(line.lstrip().startswith("(") for line in lines) > len(lines) / 2
        return best if counts[best] > max(len(lines) / 2, 2) and not is_tree else None
    return best if counts[best] > len(lines) * least else None
