"""Wraps text to a width."""

from collections.abc import Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from misparse.core.render.terminal.canvas import Block, text

TALL = 1 << 30  # a height that is no limit
NARROWEST = 10  # columns to which text is ever wrapped
CONSOLE = Console()  # Rich needs one to wrap text; nothing is printed


def wrap(line: Text, width: int) -> Block:
    """Return a line broken into as many as the width needs."""
    return list(line.wrap(CONSOLE, max(width, NARROWEST)))


def paragraphs(lines: Sequence[str], width: int, style: str = "") -> Block:
    """Return some plain text in one style, with each line wrapped."""
    return [part for line in lines for part in wrap(text(line, style), width)]


def rendered(content: RenderableType, width: int) -> Block:
    """Return the lines of anything that Rich can draw, such as a table."""
    options = CONSOLE.options.update(width=width, height=None)
    lines = CONSOLE.render_lines(content, options, pad=False)
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]
