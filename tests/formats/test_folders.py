"""A treebank given as a folder: which of its files are read, and when it is refused."""

import os
from pathlib import Path

import pytest
from helpers import conllu, counts, run, write

from misparse import InputError, evaluate
from misparse.core.support.source import sources

DEPS = conllu(*["Gulls/NOUN/2/nsubj cry/VERB/0/root ./PUNCT/2/punct"] * 4)


def test_what_is_shipped_beside_a_treebank_is_not_read():
    for name in (
        "README.md",
        "LICENSE.txt",
        "README_de",
        "stats.xml",
        "eval.log",
        "a.conllu",
        "notice.conllu",
    ):
        write(f"gold/{name}", DEPS)
    write(
        "gold/a.txt",
        "The nets tore in the night, and the gulls cried over them.\n" * 5 + "(See below)\n",
    )
    assert counts(evaluate("gold", DEPS * 2)) == (24, 24, 24)


def test_links_are_followed_once():
    write("gold/z/a.conllu", DEPS)
    write("elsewhere/b.conllu", DEPS)
    for name, target in [
        ("again", "z"),
        ("more", "../elsewhere"),
        ("z/loop", ".."),
        ("up", ".."),
        ("c.conllu", "z/a.conllu"),
    ]:
        Path("gold", name).symlink_to(target)
    assert [file.inner for file in sources("gold")] == ["more/b.conllu", "z/a.conllu"]


def test_a_broken_link_is_refused():
    write("gold/a.conllu", DEPS)
    Path("gold/b").symlink_to("gone")
    assert run("score", "gold", "gold").stderr.startswith("gold/b: cannot be read")


def test_a_folder_that_cannot_be_read_is_refused(monkeypatch):
    write("gold/a.conllu", DEPS)
    write("gold/locked/b.conllu", DEPS)
    scandir = os.scandir

    def refusing(path):  # permissions would not stop the superuser
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    with pytest.raises(InputError, match="gold/locked: cannot be read: Permission denied"):
        sources("gold")
