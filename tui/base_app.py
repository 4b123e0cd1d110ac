"""The parts of the application that do not depend on the files: themes, help and the palette."""

import os
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from misparse.tui.state.records import preference, save_preference
from misparse.tui.themes import DARK, LIGHT, terminal_theme
from misparse.tui.widgets.keyboard import KeyboardApp, is_ours
lazy from misparse.tui.dialogs.help import help_page


class BaseApp(KeyboardApp):
    """An application with the browser's themes, help page and command palette."""

    TITLE = "misparse"
    CSS_PATH = "browser.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("question_mark,f1", "help", "Help"),
        ("q", "quit", "Quit"),
        Binding("ctrl+t", "toggle_dark", "Light or dark theme", priority=True),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(self) -> None:
        is_colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=is_colourless or None)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.ansi_theme_dark = terminal_theme(DARK)
        self.ansi_theme_light = terminal_theme(LIGHT)
        if is_colourless:
            self.theme = "ansi-dark"  # the terminal's own colours; ours would be shades of grey
        elif preference("theme") == LIGHT.name:
            self.theme = LIGHT.name
        else:
            self.theme = DARK.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"cursor": "transparent"}

    def action_help(self) -> None:
        self.push_screen(help_page())

    def action_toggle_dark(self) -> None:
        if self.theme in (DARK.name, LIGHT.name):
            self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
            save_preference("theme", self.theme)

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        """Yield a command of the palette for everything that a key would do on a screen."""
        bindings: dict[str, Binding] = {}
        for active in screen.active_bindings.values():
            binding = active.binding
            if is_ours(active.node) and binding.show and binding.description:
                bindings.setdefault(binding.description, binding)
        for title, binding in bindings.items():
            key = self.get_key_display(binding).replace("[", "\\[")  # the palette reads markup
            yield SystemCommand(f"{title}  ({key})", "", partial(self.simulate_key, binding.key))
