"""Writes the lines and text of an SVG drawing.

Styles are attributes, since every converter to PDF understands those.
"""

import unicodedata

from markupsafe import Markup
from rich.cells import cell_len

from misparse.core.render.report.figures import Cell, Kind

SIZE, SMALL = 14, 11  # of type, in pixels
COLOURS = {Kind.MISSING: "#00694b", Kind.EXTRA: "#b83200", Kind.OTHER: "#666", Kind.TAG: "#555"}
SIGNS = {Kind.MISSING: " ✓", Kind.EXTRA: " ✗", Kind.OTHER: "*"}
# Widths are in ems, a little over Helvetica's. Text is centred, so they need not be exact.
WIDTHS = {
    **dict.fromkeys("fijlrtI.,:;'`!|/\\[]()- ", 0.34),
    **dict.fromkeys("mwMW%@…—✓✗", 0.95),
}
BOLD_EXTRA = 0.06  # the share by which bold type is wider
PADDING = 3  # pixels on either side of a text

PATH = Markup('<path d="{}" {}{}/>')
RECTANGLE = Markup('<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}" rx="3" {}{}/>')
TEXT = Markup('<text fill="currentColor" x="{:.1f}" y="{:.1f}" font-size="{}"{}{}>{}</text>')


class Canvas:
    """The SVG elements of one panel, with its size."""

    def __init__(self, width: float, height: float, words_top: float = 0) -> None:
        self.width = width
        self.height = height
        self.words_top = words_top  # where a line of words begins, so that two can be set level
        self.lines: list[Markup] = []
        self.labels: list[Markup] = []  # these are drawn over the lines

    def path(self, kind: Kind, *steps: str | float, filled: bool = False) -> None:
        """Add a path, given as the commands and numbers of SVG's own notation."""
        shape = " ".join(step if isinstance(step, str) else f"{step:.1f}" for step in steps)
        paint = Markup('fill="currentColor"') if filled else stroke(kind, 1.9)
        self.lines.append(PATH.format(shape, paint, colour(kind)))

    def label(
        self, cell: Cell, x: float, y: float, size: int = SIZE, box: float = 0, opaque: bool = False
    ) -> None:
        """Add text that is centred on a point. What is wrong always has a frame.

        `box` asks for a frame of that width. An `opaque` label hides the lines behind it.
        """
        if not cell.text:
            return
        is_framed = cell.is_wrong or box > 0
        if is_framed or opaque:
            wide = box or width_of(cell, size)
            paint = stroke(cell.kind, 1.1) if is_framed else Markup('fill="none"')
            if opaque:
                paint = paint.replace("none", "#fff")
            left, top = x - wide / 2, y - size / 2 - 2
            self.labels.append(
                RECTANGLE.format(left, top, wide, size + 4, paint, colour(cell.kind))
            )
        if cell.is_wrong:
            # The sign stands apart, or some converters would set the whole label in its font.
            sign_x = x + width_of(cell, size) / 2 - PADDING - size / 2
            pieces = [(x - 0.6 * size, cell.text), (sign_x, SIGNS[cell.kind].strip())]
            font = Markup(' font-weight="bold"')
        else:
            pieces = [(x, wording(cell))]
            font = Markup(' font-style="italic"' if cell.is_italic else "")
        baseline = y + 0.35 * size
        for centre, text in pieces:
            self.labels.append(TEXT.format(centre, baseline, size, font, colour(cell.kind), text))


def stroke(kind: Kind, weight_if_wrong: float) -> Markup:
    """Return the attributes of a line. A wrong item's is thicker, and an extra one's is dashed."""
    weight = weight_if_wrong if kind in (Kind.MISSING, Kind.EXTRA) else 0.8
    dashes = ' stroke-dasharray="4 2.5"' if kind is Kind.EXTRA else ""
    return Markup(f'fill="none" stroke="currentColor" stroke-width="{weight}"{dashes}')


def colour(kind: Kind) -> Markup:
    """Return the attributes for a colour. The class lets a dark page choose another."""
    return Markup(f' class="{kind}" color="{COLOURS[kind]}"' if kind in COLOURS else "")


def wording(cell: Cell) -> str:
    """Return a cell's text with the sign of its mark."""
    return cell.text + SIGNS.get(cell.kind, "")


def width_of(cell: Cell, size: int = SIZE) -> float:
    """Estimate the pixels that a cell takes, with its padding."""
    ems = sum(map(character_width, wording(cell)))
    width = size * ems + 2 * PADDING
    if cell.is_wrong:
        width += BOLD_EXTRA * size * ems
    return width


def character_width(character: str) -> float:
    """Estimate a character's width in ems."""
    if character in WIDTHS:
        return WIDTHS[character]
    if unicodedata.combining(character):
        return 0.0
    if cell_len(character) > 1:
        return 1.0
    return 0.73 if character.isupper() else 0.58
