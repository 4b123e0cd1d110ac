"""Handling keys in the order in which they were typed, however fast or early they come.

Single letters give verdicts. So a filter or a note must never be taken for commands, and a verdict
must never fall on something that the user has not seen.
"""

import asyncio
import math

from textual import events
from textual.app import App
from textual.widget import Widget
from textual.widgets import Input

from misparse.core.support.notes import MisparseError

PAUSE = 0.5  # seconds without a key that end a run of typing
INPUT_KEYS = ("slash", "colon", "number_sign")  # these open a line to type in, and judge nothing


def is_ours(node: object) -> bool:
    """Return whether a widget is one of the browser's, and not one of Textual's."""
    return type(node).__module__.startswith("misparse")


class KeyboardApp(App[MisparseError]):
    """An application in which each key takes effect before the next is looked at."""

    def __init__(self, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._typed_at = 0.0  # the time of the key that is being handled
        self._ignored_at = -math.inf  # the time of the last key that came too early
        self._held_keys: list[events.Key] = []  # a filter that was typed while there was no list

    def is_waiting(self) -> bool:
        """Return whether the list that keys are meant for has yet to appear."""
        return False

    def is_typing(self) -> bool:
        """Return whether keys go to a line of text."""
        return isinstance(self.focused, Input)

    def was_typed_after(self, time: float) -> bool:
        """Return whether the key being handled, and its whole run of typing, came after a time."""
        if self._typed_at >= max(time, self._ignored_at + PAUSE):
            return True
        self._ignored_at = self._typed_at
        return False

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        await self.release_keys()
        if self.is_waiting() and self._hold(event):
            return
        await self._press(event)

    async def release_keys(self) -> None:
        """Handle the keys that were held back, if there is a list for them now."""
        if not self._held_keys or self.is_waiting():
            return
        keys, self._held_keys = self._held_keys, []
        await self._press(keys[0])
        if self.is_typing():
            for event in keys[1:]:
                await self._press(event)
        else:  # this tab has no filter
            self._ignored_at = keys[-1].time

    def _hold(self, event: events.Key) -> bool:
        """Return whether a key is part of a filter or a sentence's number, and if so hold it."""
        is_unfinished = bool(self._held_keys) and self._held_keys[-1].key != "enter"
        if event.key == "ctrl+c" or not (is_unfinished or event.key in INPUT_KEYS):
            return False
        if not is_unfinished:
            self._held_keys.clear()
        self._held_keys.append(event)
        if event.key == "escape":
            self._held_keys.clear()
        return True

    async def _press(self, event: events.Key) -> None:
        self._typed_at = event.time
        is_early = self.is_waiting() or event.time < self._ignored_at + PAUSE
        if await self._run_binding(event.key):
            # If the key opened a dialog, the next key is meant for that.
            while self.screen_stack and not self.screen.is_mounted:
                await asyncio.sleep(0)
            return
        if is_early and not self.is_typing():
            self._ignored_at = event.time
        await super().on_event(event)

    async def _run_binding(self, key: str) -> bool:
        """Run the browser's action for a key at once, where Textual would only queue it.

        Return whether there was such an action.
        """
        if not self.screen_stack or self.is_typing():
            return False
        active = self.active_bindings.get(key)
        if not active or not is_ours(active.node):
            return False
        return await self.run_action(active.binding.action, active.node)


def keyboard_of(widget: Widget) -> KeyboardApp:
    """Return the application that handles a widget's keys."""
    assert isinstance(widget.app, KeyboardApp)
    return widget.app
