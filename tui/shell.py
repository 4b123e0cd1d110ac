"""What does not depend on the files: themes, the help, the palette, and the order of keys."""

import asyncio
import math
import os
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from misparse.core.support.notes import MisparseError
from misparse.tui.state import prefer, preference
from misparse.tui.themes import DARK, LIGHT, inks
lazy from misparse.tui.dialogs.help import help_sheet

PAUSE = 0.5  # seconds without a key that end a run of typing
TEXT_KEYS = ("slash", "colon", "number_sign")  # these open a line to type in, and judge nothing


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
        self._typed_at = 0.0  # the time of the key being obeyed
        self._ignored_at = -math.inf  # and of the last that came too early
        self._held: list[events.Key] = []  # a filter that was typed while there was no list

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"cursor": "transparent"}

    async def on_event(self, event: events.Event) -> None:
        """Each key takes effect before the next is looked at.

        Left to Textual, a filter or note typed in a burst would be taken for verdicts.
        """
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        await self.release_keys()
        if not (self.is_waiting() and self._hold(event)):
            await self._press(event)

    async def _press(self, event: events.Key) -> None:
        self._typed_at = event.time
        is_early = self.is_waiting() or event.time < self._ignored_at + PAUSE
        if await self._obey(event.key):
            while self.screen_stack and not self.screen.is_mounted:
                await asyncio.sleep(0)
        else:
            if is_early and not self.is_typing():
                self._ignored_at = event.time
            await super().on_event(event)

    def is_waiting(self) -> bool:
        """Whether the list that keys are meant for has yet to appear."""
        return False

    def _hold(self, event: events.Key) -> bool:
        """Keep a key for later if it is part of a filter or a sentence's number."""
        is_open = bool(self._held) and self._held[-1].key != "enter"
        if event.key == "ctrl+c" or not (is_open or event.key in TEXT_KEYS):
            return False
        if not is_open:
            self._held.clear()
        self._held.append(event)
        if event.key == "escape":
            self._held.clear()
        return True

    async def release_keys(self) -> None:
        """Obey the keys that were held, if there is a list for them now."""
        if not self._held or self.is_waiting():
            return
        (first, *text), self._held = self._held, []
        await self._press(first)
        if self.is_typing():
            for event in text:
                await self._press(event)
        else:  # this tab has no filter
            self._ignored_at = (text or [first])[-1].time

    def was_typed_after(self, time: float) -> bool:
        """Whether the key being obeyed, and the run of typing that it is in, began after a time."""
        if self._typed_at >= max(time, self._ignored_at + PAUSE):
            return True
        self._ignored_at = self._typed_at
        return False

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
