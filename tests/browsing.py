"""A user at the browser."""

from contextlib import asynccontextmanager

import pytest

from misparse.core.settings import Settings
from misparse.tui.app import Browser


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, *texts):
        """Waits for them, since files load and queries run in the background."""
        for _ in range(500):
            if all(text in self.screen() for text in texts):
                return
            await self.pilot.pause(0.02)
        pytest.fail(f"{texts} are not all on the screen:\n{self.screen()}")

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def filter(self, query):
        await self.press("slash", "ctrl+u", *query, "enter")


@asynccontextmanager
async def browsing(gold="", *systems, size=(120, 40), query="", **settings):
    async with Browser(gold, systems, Settings(**settings), query).run_test(size=size) as pilot:
        user = User(pilot)
        await user.sees(*["Review"] * bool(gold), "q quit")
        yield user
