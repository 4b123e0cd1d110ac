"""Draws figures as SVG."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from markupsafe import Markup

from misparse.core.render.report.figures import Arrow, Cell, Figure, Grid, Kind, TreeNode
from misparse.core.render.report.stamp import Stamp
from misparse.core.render.report.svg_canvas import PADDING, SIZE, SMALL, Canvas, width_of

# All lengths are in pixels.
PAPER, SCREEN = 640, 1120  # the width that there is on each
LEVEL_HEIGHT = 38  # in a tree
LANE_HEIGHT = 21  # among arcs
LINE_HEIGHT = 22  # in a grid
NAME_HEIGHT = 20  # above a panel
GAP = 12  # between neighbours
PANEL_GAP = 3 * GAP  # between panels that stand side by side
MARGIN = 4
RADIUS = 6  # of an arc's corners
ARC_ENDS = 26  # how much longer an arc is than its label, at the least

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', 'Noto Sans CJK SC', sans-serif"
OPENING = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0}" height="{1}" '
    'viewBox="0 0 {0} {1}" font-family="{2}" font-size="13" text-anchor="middle">'
)
NAME = Markup(
    '<text fill="currentColor" x="{:.0f}" y="{:.0f}" text-anchor="start" '
    'font-weight="bold">{}</text>'
)


def document(figure: Figure, stamp: Stamp) -> str:
    """Return a figure as an SVG file, which says in its description how it was made."""
    description = Markup("<desc>{}</desc>").format("\n".join([*figure.legend(), *stamp]))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{element(figure, description)}\n'


def element(figure: Figure, *head: Markup, room: int = PAPER) -> Markup:
    """Return a figure as an `svg` element that begins with the elements `head`."""
    canvases = [draw(panel.body) for panel in figure.panels]
    abreast = fits_abreast(figure, canvases, room)
    words_top = max(canvas.words_top for canvas in canvases)
    parts = [Markup("<title>{}</title>").format(figure.title), *head]
    x = y = right = bottom = float(MARGIN)
    for (name, _), canvas in zip(figure.panels, canvases):
        top = y
        if name:
            parts.append(NAME.format(x, y + 12, name))
            top += NAME_HEIGHT
        if abreast:
            top += words_top - canvas.words_top
        parts.append(Markup(f'<g transform="translate({x:.0f} {top:.0f})">'))
        parts += [*canvas.lines, *canvas.labels, Markup("</g>")]
        right = max(right, x + max(canvas.width, 1.1 * width_of(Cell(name))))
        bottom = max(bottom, top + canvas.height)
        if abreast:
            x = right + PANEL_GAP
        else:
            y = bottom + GAP
    opening = OPENING.format(f"{right + MARGIN:.0f}", f"{bottom + MARGIN:.0f}", FONTS)
    whole = "\n".join([opening, *parts, "</svg>"])
    return Markup(re.sub("[\ufffe\uffff]", "\ufffd", whole))  # XML has no way to write these two


def is_abreast(figure: Figure) -> bool:
    """Return whether a figure's panels stand side by side on paper."""
    return fits_abreast(figure, [draw(panel.body) for panel in figure.panels], PAPER)


def fits_abreast(figure: Figure, canvases: Sequence[Canvas], room: int) -> bool:
    """Return whether the panels go side by side. Unnamed ones are lines of text, so never do."""
    needed = sum(canvas.width + PANEL_GAP for canvas in canvases)
    return needed <= room and all(panel.name for panel in figure.panels)


def draw(body: TreeNode | Grid) -> Canvas:
    """Draw the body of a panel."""
    return draw_tree(body) if isinstance(body, TreeNode) else draw_grid(body)


class Reach(NamedTuple):
    """How far one level of a subtree reaches to either side of the subtree's root."""

    left: float
    right: float


def tree_offsets(root: TreeNode) -> tuple[dict[TreeNode, float], list[Reach]]:
    """Return how far each node stands to the right of its parent, and the whole tree's outline.

    Each subtree moves left until its outline meets that of its earlier sisters.
    """
    offsets = {root: 0.0}
    outlines: dict[TreeNode, list[Reach]] = {}
    for node, _ in reversed(list(root.preorder())):
        below: list[Reach] = []  # the outline of the children so far, measured from the first
        for child in node.children:
            own = outlines.pop(child)
            needed = (before.right + GAP - level.left for before, level in zip(below, own))
            offset = offsets[child] = max(needed, default=0)
            own = [Reach(left + offset, right + offset) for left, right in own]
            shared = [Reach(before.left, level.right) for before, level in zip(below, own)]
            below = shared + below[len(shared) :] + own[len(shared) :]
        middle = offsets[node.children[-1]] / 2 if node.children else 0
        for child in node.children:
            offsets[child] -= middle
        half = width_of(node.label) / 2
        outlines[node] = [Reach(-half, half)]
        outlines[node] += [Reach(left - middle, right - middle) for left, right in below]
    return offsets, outlines[root]


def draw_tree(root: TreeNode) -> Canvas:
    """Draw a tree from the top down, with a triangle over the words of each folded phrase."""
    offsets, outline = tree_offsets(root)
    centres = {root: -min(level.left for level in outline)}
    half_label = 10  # from the middle of a label to where its lines end
    width = centres[root] + max(level.right for level in outline)
    canvas = Canvas(width, LEVEL_HEIGHT * (len(outline) - 1) + 2 * half_label)
    for node, depth in root.preorder():
        x, y = centres[node], half_label + LEVEL_HEIGHT * depth
        canvas.label(node.label, x, y)
        top, foot = y + half_label, y + LEVEL_HEIGHT - half_label
        for child in node.children:
            end = centres[child] = x + offsets[child]
            if child.has_roof:
                half = width_of(child.label) / 2 - PADDING
                canvas.path(Kind.PLAIN, "M", x, top, "L", end - half, foot, "H", end + half, "Z")
            else:
                canvas.path(Kind.PLAIN, "M", x, top, "L", end, foot)
    return canvas


def draw_grid(grid: Grid) -> Canvas:
    """Draw words with arcs above them, and with tags and boxes in smaller type beneath."""
    sizes = [SIZE] + [SMALL] * (len(grid.lines) - 1)
    widths = column_widths(grid, sizes)
    centres, width = column_centres(grid, widths)
    heights = grid.arrow_heights()
    words_top = LANE_HEIGHT * max(heights) + 10 if heights else 0
    canvas = Canvas(width, words_top + LINE_HEIGHT * len(grid.lines), words_top)
    for arrow, height in zip(grid.arrows, heights):
        draw_arrow(canvas, arrow, centres, words_top - LANE_HEIGHT * height)
    middles = [words_top + LINE_HEIGHT * (line + 0.5) for line in range(len(grid.lines))]
    for cells, y, size in zip(grid.lines, middles, sizes):
        for cell, x in zip(cells, centres):
            canvas.label(cell, x, y, size)
    for label, line, first, last in grid.boxes:
        left, right = centres[first] - widths[first] / 2, centres[last] + widths[last] / 2
        canvas.label(label, (left + right) / 2, middles[line], SMALL, box=right - left - GAP / 2)
    return canvas


def column_widths(grid: Grid, sizes: Sequence[int]) -> list[float]:
    """Return the width that each column needs for its cells and for the labels on it."""
    widths = [max(map(width_of, cells, sizes)) + GAP for cells in zip(*grid.lines)]
    for label, dependent, head in grid.arrows:
        if head in (None, dependent):
            widths[dependent] = max(widths[dependent], width_of(label, SMALL) / 2 + 2 * GAP)
    for label, _, first, last in grid.boxes:
        lacking = width_of(label, SMALL) + GAP - sum(widths[first : last + 1])
        widths[first] += max(lacking, 0)
    return widths


def column_centres(grid: Grid, widths: Sequence[float]) -> tuple[list[float], float]:
    """Return the middle of each column, and the grid's width. Arcs get room for their labels."""
    steps = [0.0, *((before + width) / 2 for before, width in pairwise(widths))]
    for arrow in grid.arrows:
        first, last = arrow.ends()
        if first != last:
            lacking = width_of(arrow.label, SMALL) + ARC_ENDS - sum(steps[first + 1 : last + 1])
            steps[last] += max(lacking, 0)
    centres = list(accumulate(steps))
    # The middle and half the width of whatever may stick out at the sides.
    extents = [(centre, width / 2) for centre, width in zip(centres, widths)]
    for label, dependent, head in grid.arrows:
        if head in (None, dependent):
            extents.append((centres[dependent], width_of(label, SMALL) / 2))
    margin = max(half - centre for centre, half in extents)
    width = margin + max(centre + half for centre, half in extents)
    return [centre + margin for centre in centres], width


def draw_arrow(canvas: Canvas, arrow: Arrow, centres: Sequence[float], top: float) -> None:
    """Draw an arc that rises from its head to `top` and comes down on its dependent."""
    kind, end, base = arrow.label.kind, centres[arrow.dependent], canvas.words_top
    if arrow.head is None:
        start = end
        canvas.path(kind, "M", end, top, "V", base - 5)
    else:
        turn = RADIUS if arrow.dependent > arrow.head else -RADIUS
        # An arc starts beside the head's own arrowhead, and a loop further out.
        start = centres[arrow.head] + (3 * RADIUS if arrow.head == arrow.dependent else turn)
        rise = "M", start, base, "V", top + RADIUS, "q", 0, -RADIUS, turn, -RADIUS
        fall = "q", turn, 0, turn, RADIUS, "V", base - 5
        canvas.path(kind, *rise, "H", end - turn, *fall)
    canvas.path(kind, "M", end, base, "l", -3.2, -7, "h", 6.4, "Z", filled=True)  # the arrowhead
    canvas.label(arrow.label, (start + end) / 2, top, SMALL, opaque=True)
