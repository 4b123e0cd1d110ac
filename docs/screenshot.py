"""Makes screenshot.svg, beside this file, from the samples.

Run it as `python docs/screenshot.py`.
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from misparse import sample_data
from misparse.tui.app import Browser

SIZE = 118, 27
FONTS = "Menlo, 'DejaVu Sans Mono', Consolas, monospace"


async def screenshot() -> str:
    """Return an SVG of the first error of the demo, unfolded."""
    gold, *systems = map(str, sample_data.paths("dependencies"))
    app = Browser(gold, systems)
    async with app.run_test(size=SIZE) as pilot:
        while "✓" not in app.export_screenshot() or "LAS" not in app.title_bar.headline:
            await pilot.pause(0.1)
        await pilot.press("z")
        return app.export_screenshot(title="misparse demo", simplify=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:  # none of your own verdicts, places or theme
        os.environ.update(MISPARSE_STATE=folder, MISPARSE_REVIEW=f"{folder}/review.sqlite")
        os.environ.pop("NO_COLOR", None)
        svg = asyncio.run(screenshot())
    # An image may not fetch the web font that Rich names.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", FONTS)
    Path(__file__).with_name("screenshot.svg").write_text(svg, "utf-8")


if __name__ == "__main__":
    main()
