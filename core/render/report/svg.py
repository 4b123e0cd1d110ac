"""Figures as SVG. Styles are attributes, which every converter to PDF understands."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from markupsafe import Markup
from rich.cells import cell_len

from misparse.core.render.report.figures import Branch, Figure, Kind, Label, Link, Strip
from misparse.core.render.report.origin import Stamp

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', 'Noto Sans CJK SC', sans-serif"
SIZE, SMALL = 14, 11  # of type, in pixels
LEVEL, LANE, LINE, GAP = 38, 21, 22, 12  # of a tree, of arcs, of a strip; between neighbours
PAPER, SCREEN = 640, 1120  # the width that there is
COLOURS = {"missing": "#00694b", "extra": "#b83200", "other": "#666", "tag": "#555"}
SIGNS = {"missing": " ✓", "extra": " ✗", "other": "*"}
WIDTHS = {  # in ems, a little over Helvetica's; labels are centred, so they need not be exact
    **dict.fromkeys("fijlrtI.,:;'`!|/\\[]()- ", 0.34),
    **dict.fromkeys("mwMW%@…—✓✗", 0.95),
}


class Canvas:
    def __init__(self) -> None:
        self.lines: list[Markup] = []
        self.labels: list[Markup] = []  # which go over the lines
        self.width = self.height = 0.0
        self.base = 0.0  # where a row of words begins, so that two can be set level

    def path(self, kind: Kind, *steps: str | float, filled: bool = False) -> None:
        shape = " ".join(step if isinstance(step, str) else f"{step:.1f}" for step in steps)
        paint = Markup('fill="currentColor"') if filled else stroke(kind)
        self.lines.append(Markup('<path d="{}" {}{}/>').format(shape, paint, colour(kind)))

    def label(
        self,
        label: Label,
        x: float,
        y: float,
        size: int = SIZE,
        box: float = 0,
        solid: bool = False,
    ) -> None:
        """Centred on (x, y). `box` is the width of a frame; `solid` hides the lines behind it."""
        if not label.text:
            return
        wrong = label.kind in ("missing", "extra")
        if wrong or box or solid:
            wide = box or width(label, size)
            frame = stroke(label.kind, 1.1) if wrong or box else Markup('fill="none"')
            self.labels.append(
                Markup(
                    '<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}" rx="3" {}{}/>'
                ).format(
                    x - wide / 2,
                    y - size / 2 - 2,
                    wide,
                    size + 4,
                    frame.replace("none", "#fff") if solid else frame,
                    colour(label.kind),
                )
            )
        style = ' font-weight="bold"' * wrong + ' font-style="italic"' * is_italic(label)
        # A sign stands apart, or some converters would set the whole label in the sign's font.
        pieces = [(x, wording(label))]
        if wrong:
            end = x + width(label, size) / 2 - 3 - size / 2
            pieces = [(x - 0.6 * size, label.text), (end, SIGNS[label.kind].strip())]
        for centre, text in pieces:
            self.labels.append(
                Markup('<text x="{:.1f}" y="{:.1f}" font-size="{}"{}{}>{}</text>').format(
                    centre, y + 0.35 * size, size, Markup(style), colour(label.kind), text
                )
            )


def stroke(kind: Kind, thick: float = 1.9) -> Markup:
    dashes = ' stroke-dasharray="4 2.5"' * (kind == "extra")
    weight = thick if kind in ("missing", "extra") else 0.8
    return Markup(f'fill="none" stroke="currentColor" stroke-width="{weight}"{dashes}')


def colour(kind: Kind) -> Markup:
    """The class lets a page with a dark theme choose other colours."""
    return Markup(f' class="{kind}" color="{COLOURS[kind]}"' if kind in COLOURS else "")


def is_italic(label: Label) -> bool:
    """Chinese has no italics."""
    return label.kind == "word" and cell_len(label.text) <= len(label.text)


def wording(label: Label) -> str:
    return label.text + SIGNS.get(label.kind, "")


def width(label: Label, size: int = SIZE) -> float:
    ems = sum(
        WIDTHS.get(c) or (1.0 if cell_len(c) > 1 else 0.73 if c.isupper() else 0.58)
        for c in wording(label)
        if not unicodedata.combining(c)
    )
    return size * ems + 6 + 0.06 * size * ems * (label.kind in ("missing", "extra"))


def draw_tree(root: Branch) -> Canvas:
    """Each subtree moves left until its outline meets that of its sisters."""
    nodes = list(root.preorder())
    offset: dict[Branch, float] = {root: 0.0}  # from the parent
    outline: dict[Branch, list[tuple[float, float]]] = {}  # left and right, at each level below
    for branch, _ in reversed(nodes):
        below: list[tuple[float, float]] = []
        for child in branch.children:
            own = outline.pop(child)
            x = offset[child] = max((a[1] + GAP - b[0] for a, b in zip(below, own)), default=0)
            own = [(left + x, right + x) for left, right in own]
            shared = [(a[0], b[1]) for a, b in zip(below, own)]
            below = shared + below[len(shared) :] + own[len(shared) :]
        middle = offset[branch.children[-1]] / 2 if branch.children else 0
        for child in branch.children:
            offset[child] -= middle
        half = width(branch.label) / 2
        outline[branch] = [(-half, half), *((a - middle, b - middle) for a, b in below)]
    canvas = Canvas()
    centre = {root: -min(left for left, _ in outline[root])}
    canvas.width = centre[root] + max(right for _, right in outline[root])
    canvas.height = LEVEL * (len(outline[root]) - 1) + 20
    for branch, depth in nodes:
        x, y = centre[branch], 10 + LEVEL * depth
        canvas.label(branch.label, x, y)
        for child in branch.children:
            end = centre[child] = x + offset[child]
            half = width(child.label) / 2 - 3
            foot = y + LEVEL - 10
            if child.roof:
                canvas.path("plain", "M", x, y + 10, "L", end - half, foot, "H", end + half, "Z")
            else:
                canvas.path("plain", "M", x, y + 10, "L", end, foot)
    return canvas


def lanes(links: Sequence[Link]) -> list[int]:
    """For each arc, its height: above the shorter ones that it overlaps. The root's is highest."""
    spans = [sorted((k.dependent, k.dependent if k.head is None else k.head)) for k in links]
    heights = [0] * len(links)
    for n in sorted(range(len(links)), key=lambda n: spans[n][1] - spans[n][0]):
        low, high = spans[n]
        beneath = (
            height
            for height, (a, b) in zip(heights, spans)
            if (a < high and low < b) or (a == b and low <= a <= high)
        )
        heights[n] = 0 if links[n].head is None else 1 + max(beneath, default=0)
    for n, link in enumerate(links):
        if link.head is None:
            over = (h for h, (a, b) in zip(heights, spans) if a <= link.dependent <= b)
            heights[n] = 1 + max(over)
    return heights


def draw_strip(strip: Strip) -> Canvas:
    sizes = [SIZE, *[SMALL] * (len(strip.lines) - 1)]
    widths = [max(map(width, cells, sizes)) + GAP for cells in zip(*strip.lines)]
    for label, dependent, head in strip.links:
        if head in (None, dependent):
            widths[dependent] = max(widths[dependent], width(label, SMALL) / 2 + 2 * GAP)
    for label, _, first, last in strip.groups:
        lacking = width(label, SMALL) + GAP - sum(widths[first : last + 1])
        widths[first] += max(lacking, 0)
    steps = [0.0, *((a + b) / 2 for a, b in zip(widths, widths[1:]))]  # noqa: RUF007
    for label, dependent, head in strip.links:  # an arc is at least as long as its label
        if head is not None and head != dependent:
            low, high = sorted((dependent, head))
            lacking = width(label, SMALL) + 26 - sum(steps[low + 1 : high + 1])
            steps[high] += max(lacking, 0)
    centres = list(accumulate(steps))
    reach = [
        (centres[k.dependent], width(k.label, SMALL) / 2)
        for k in strip.links
        if k.head in (None, k.dependent)
    ] + [(x, wide / 2) for x, wide in zip(centres, widths)]
    margin = max(half - x for x, half in reach)
    centres = [x + margin for x in centres]
    heights = lanes(strip.links)
    base = LANE * max(heights) + 10 if heights else 0
    canvas = Canvas()
    canvas.width = margin + max(x + half for x, half in reach)
    canvas.base, canvas.height = base, base + LINE * len(strip.lines)
    for link, height in zip(strip.links, heights):
        draw_link(canvas, link, centres, base, base - LANE * height)
    for number, line in enumerate(strip.lines):
        for label, x in zip(line, centres):
            canvas.label(label, x, base + LINE * (number + 0.5), sizes[number])
    for label, number, first, last in strip.groups:
        left, right = centres[first] - widths[first] / 2, centres[last] + widths[last] / 2
        y = base + LINE * (number + 0.5)
        canvas.label(label, (left + right) / 2, y, SMALL, box=right - left - 6)
    return canvas


def draw_link(canvas: Canvas, link: Link, centres: list[float], base: float, top: float) -> None:
    kind, end = link.label.kind, centres[link.dependent]
    start = end
    if link.head is None:
        canvas.path(kind, "M", end, top, "V", base - 5)
    else:
        way = 1 if link.dependent > link.head else -1
        start = centres[link.head] + 6 * (way if link.head != link.dependent else 3)
        rise = "M", start, base, "V", top + 6, "q", 0, -6, 6 * way, -6
        canvas.path(kind, *rise, "H", end - 6 * way, "q", 6 * way, 0, 6 * way, 6, "V", base - 5)
    canvas.path(kind, "M", end, base, "l", -3.2, -7, "h", 6.4, "Z", filled=True)
    canvas.label(link.label, (start + end) / 2, top, SMALL, solid=True)


def draw(body: Branch | Strip) -> Canvas:
    return draw_tree(body) if isinstance(body, Branch) else draw_strip(body)


def is_abreast(figure: Figure, room: int = PAPER) -> bool:
    """Analyses stand side by side if there is room. Unnamed panels are lines of one sentence."""
    needed = sum(draw(body).width + 3 * GAP for _, body in figure.panels)
    return all(name for name, _ in figure.panels) and needed <= room


def element(figure: Figure, *head: Markup, room: int = PAPER) -> Markup:
    drawn, abreast = [draw(body) for _, body in figure.panels], is_abreast(figure, room)
    parts = [Markup("<title>{}</title>").format(figure.title), *head]
    base = max(canvas.base for canvas in drawn)
    x = y = right = bottom = 4.0
    for (name, _), canvas in zip(figure.panels, drawn):
        top = y + 20 * bool(name)
        top += base - canvas.base if abreast else 0
        if name:
            heading = '<text x="{:.0f}" y="{:.0f}" text-anchor="start" font-weight="bold">{}</text>'
            parts.append(Markup(heading).format(x, y + 12, name))
        parts.append(Markup(f'<g transform="translate({x:.0f} {top:.0f})">'))
        parts += [*canvas.lines, *canvas.labels, Markup("</g>")]
        right = max(right, x + max(canvas.width, 1.1 * width(Label(name))))
        bottom = max(bottom, top + canvas.height)
        x, y = (right + 3 * GAP, y) if abreast else (x, bottom + GAP)
    size = f"{right + 4:.0f}", f"{bottom + 4:.0f}"
    opening = Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0}" height="{1}" '
        'viewBox="0 0 {0} {1}" font-family="{2}" font-size="13" text-anchor="middle">'
    ).format(*size, FONTS)
    # A text's fill must be set where its colour is.
    whole = "\n".join([opening, *parts, "</svg>"]).replace("<text ", '<text fill="currentColor" ')
    return Markup(re.sub("[\ufffe\uffff]", "\ufffd", whole))  # XML has no way to write these


def document(figure: Figure, stamp: Stamp) -> str:
    description = Markup("<desc>{}</desc>").format("\n".join([*figure.legend(), *stamp]))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{element(figure, description)}\n'
