"""A user at the browser."""

import os
import select
import time
from contextlib import asynccontextmanager

import pytest
from rich.cells import cell_len
from textual.events import Key

from misparse.core.analysis.settings import Settings
from misparse.tui.app import Browser


def wait_for(terminal, text):
    seen, deadline = b"", time.monotonic() + 60
    while text.encode() not in seen:
        assert time.monotonic() < deadline, f"no {text!r} in {seen[-2000:]!r}"
        if select.select([terminal], [], [], 0.1)[0]:
            seen += os.read(terminal, 1 << 16)


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, condition, what):
        """Files load and queries run in the background, so everything is waited for."""
        for _ in range(1000):
            if condition():
                return
            await self.pilot.pause(0.02)
        pytest.fail(f"waited in vain for {what}:\n{self.screen()}")

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.screen() for text in texts), texts)

    async def stops_seeing(self, text):
        await self.until(lambda: text not in self.screen(), f"{text!r} to go")

    async def press(self, *keys):
        await self.pilot.press(*keys)

    def burst(self, *keys):
        """All at once, as over a slow line."""
        for key in keys:
            name = {"/": "slash", ":": "colon"}.get(key, key)
            self.app.post_message(Key(name, key if len(key) == 1 else None))

    async def filter(self, query):
        await self.press("slash", "ctrl+u")
        self.burst(*query)
        await self.press("enter")

    async def click(self, text):
        """On the first place where the screen has it."""
        await self.sees(text)
        y, line = next(row for row in enumerate(self.screen().split("\n")) if text in row[1])
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y))

    async def export(self, key, name):
        self.burst(key, *name, "enter")
        await self.told(f"Wrote {name}")
        await self.stops_seeing("Enter confirms")

    async def told(self, text):
        """Waits for a notification."""
        await self.until(lambda: any(text in n.message for n in self.app._notifications), text)


@asynccontextmanager
async def browsing(gold="", *systems, size=(120, 40), query="", **settings):
    async with Browser(gold, systems, Settings(**settings), query).run_test(size=size) as pilot:
        user = User(pilot)
        await user.sees(*["Review"] * bool(gold), "q quit")
        await user.until(lambda: user.app.tab_container or not gold, "the tabs")
        yield user
