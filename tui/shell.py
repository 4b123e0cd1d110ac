"""What does not depend on the files: themes, the help, the palette, and the order of keys."""

import asyncio
import os
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from misparse.core.memory import prefer, preference
from misparse.core.notes import MisparseError
from misparse.tui.themes import DARK, LIGHT, inks


def is_ours(node: object) -> bool:
    return type(node).__module__.startswith("misparse")


class Shell(App[MisparseError]):
    TITLE = "misparse"
    CSS_PATH = "browser.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("question_mark,f1", "help", "Help"),
        ("q", "quit", "Quit"),
        Binding("ctrl+t", "toggle_dark", "Light or dark theme", priority=True),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(self) -> None:
        colourless = bool(os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=colourless or None)
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.ansi_theme_dark, self.ansi_theme_light = inks(DARK), inks(LIGHT)
        self.theme = LIGHT.name if preference("theme") == LIGHT.name else DARK.name
        if colourless:  # the terminal's own colours, not shades of grey
            self.theme = "ansi-dark"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"cursor": "transparent"}

    async def on_event(self, event: events.Event) -> None:
        """Each key takes effect before the next is looked at.

        Left to Textual, a filter or note typed in a burst would be taken for verdicts.
        """
        if isinstance(event, events.Key) and not event.is_forwarded and await self._obey(event.key):
            while self.screen_stack and not self.screen.is_mounted:
                await asyncio.sleep(0)
        else:
            await super().on_event(event)

    async def _obey(self, key: str) -> bool:
        if not self.screen_stack or self.is_typing():
            return False
        bound = self.active_bindings.get(key)
        if not bound or not is_ours(bound.node):
            return False
        return await self.run_action(bound.binding.action, bound.node)

    def is_typing(self) -> bool:
        return isinstance(self.focused, Input)

    def action_help(self) -> None:
        from misparse.tui.help import help_sheet

        self.push_screen(help_sheet())

    def action_toggle_dark(self) -> None:
        if self.theme in (DARK.name, LIGHT.name):
            self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
            prefer("theme", self.theme)

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        """For the palette: whatever a key would do here."""
        bindings: dict[str, Binding] = {}
        for node, binding, *_ in screen.active_bindings.values():
            if is_ours(node) and binding.show and binding.description:
                bindings.setdefault(binding.description, binding)
        for title, binding in bindings.items():
            key = self.get_key_display(binding).replace("[", "\\[")  # the palette reads markup
            yield SystemCommand(f"{title}  ({key})", "", partial(self.simulate_key, binding.key))
