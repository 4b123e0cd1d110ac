"""What the browser shows before it has read all of the files."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import DEPS

from misparse import sample_data
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import Notes
from misparse.tui.state.preview import first_sentences

FIRST_SCREEN = """
import asyncio, sys
from misparse.tui.app import Browser

Browser._read = lambda self, files: None

async def main():
    app = Browser(*sys.argv[1:])
    async with app.run_test() as pilot:
        await pilot.pause()
        assert ("reading…" if sys.argv[1:] else "Demos") in app.export_screenshot()
    print(sorted({"polars", "numpy", "nltk"}.intersection(sys.modules)))

asyncio.run(main())
"""


@pytest.mark.parametrize("files", [[], DEPS[:1]], ids=["no files", "gold"])
def test_the_first_screen_loads_no_large_library(files):
    output = subprocess.check_output([sys.executable, "-c", FIRST_SCREEN, *files], text=True)
    assert output.strip() == "[]"


@pytest.mark.parametrize(
    "name",
    [
        "gold.conllu",
        "parser-a.mrg",
        "german.gold.discbracket",
        "ccg.gold.auto",
        "ccg.gold.parg",
        "ccg.tagger.stagged",
        "lab.gold.tags",
        "relations.gold.gr",
        "roles.gold.conll09",
        "roles.gold_conll",
        "stanford.gold.sd",
        "stress.gold.tsv",
    ],
)
def test_a_preview_has_the_first_sentences_of_a_folder_across_its_files(name):
    Path("folder").mkdir()
    for part in "ab":
        copy = Path(shutil.copy(sample_data.FOLDER / name, f"folder/{part}.{name}"))
        copy.write_text(copy.read_text("utf-8").rstrip("\n") + "\n", "utf-8")
    settings = Settings()
    sentences = [sentence.words for sentence in settings.treebank("folder", Notes())]
    count = len(sentences) // 2 + 1
    preview = first_sentences("folder", count, settings, is_gold=True)
    assert [sentence.words for sentence in settings.treebank(preview, Notes())] == sentences[:count]
