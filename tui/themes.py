"""A dark theme and a light one. Drawings name their colours, and each theme says what those are."""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    name="dark",
    primary="#6ea8e8",
    accent="#e8b860",
    foreground="#dfe3e8",
    background="#14171c",
    surface="#1d2129",
    panel="#262c36",
    variables={"cursor": "#2b4468", "footer-key-foreground": "#e8b860"},
)
LIGHT = Theme(
    name="light",
    primary="#1f5fb0",
    accent="#8a5a00",
    foreground="#16191e",
    background="#fdfdfb",
    surface="#f1f2f4",
    panel="#e2e6ec",
    dark=False,
    variables={"cursor": "#d3e3f8", "footer-key-foreground": "#1f5fb0"},
)
NAMED_COLOURS = {  # red, green, yellow, blue, magenta and cyan
    "dark": ["#ff7b72", "#7ed48a", "#e8b860", "#6ea8e8", "#d2a0f0", "#6cc8dc"],
    "light": ["#b8202a", "#13702c", "#8a5a00", "#1f5fb0", "#8030a8", "#0a6680"],
}


def terminal_theme(theme: Theme) -> TerminalTheme:
    """Return what the eight named colours of a terminal look like in a theme."""
    background = Color.parse(str(theme.background)).rgb
    foreground = Color.parse(str(theme.foreground)).rgb
    named = [Color.parse(colour).rgb for colour in NAMED_COLOURS[theme.name]]
    return TerminalTheme(background, foreground, [background, *named, foreground])
