"""Invented sentences for `misparse demo`. See the README in this folder."""

from pathlib import Path

DEMOS = {"dependencies": "conllu", "trees": "mrg"}


def paths(name: str) -> list[Path]:
    """Gold, then the two systems."""
    folder = Path(__file__).resolve().parent
    return [folder / f"{stem}.{DEMOS[name]}" for stem in ("gold", "parser-a", "parser-b")]
