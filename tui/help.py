"""The keys, the marks, the query language and the classes, on one page."""

from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from misparse.core.explain.error import CLASSES

KEYS = {
    "j k": "next or previous row; g and G go to the first and last",
    "n p": "next or previous sentence in the list",
    "] [": "next or previous sentence in the file, with or without errors",
    "c C": "next or previous class, or field to slice by",
    "/": "filter; Tab completes, Enter applies",
    "Escape": "drop the class, then the filter",
    "z": "unfold both analyses, or fold them again",
    "w": "give the drawing the whole width",
    "Space b h l": "scroll the drawing down, up, left, right",
    "e": "export the listed errors; in Review, verdicts or a patch",
    "1 to 8": "the tabs",
    "s": "next system, if there are several",
    "Tab": "next pane",
    "q": "quit",
}
VERDICTS = {
    "f": "flag: gold is wrong",
    "x o d m": "the parser is wrong; both are acceptable; guideline or conversion; unsure",
    "a": "flag gold, and accept the system's or the proposed analysis as its correction",
    "t": "write a note",
    "v": "choose any words of the sentence, to judge them or to edit gold",
    "F": "one verdict for everything listed",
    "u  Delete": "undo; withdraw your verdict",
}
MARKS = {
    "⟦ ⟧": "the words that the error is about",
    "✓ ✗": "what gold has and what the system has instead",
    "− +": "what a correction takes out of gold, and what it puts in",
    "*": "wrong too, but part of another error",
    "‹word  word›": "a word that only gold has, or only the system",
    "↗": "the head is in another sentence",
    "⋮ …": "folded away",
    "cost": "the points of the main metric that repairing the error wins back",
}
QUERIES = {
    "class:pp-attachment": "a field and a value; a,b is either and a* any ending",
    "gold.head.upos:NOUN": "gold. or system., then head. or not, then label, word, tag, upos, "
    "xpos, lemma or feats",
    "len>25  cost>=0.02": "numbers; also len:10..20",
    "word:/^[A-Z]+$/": "a regular expression",
    "a b  a or b  -a": "and, or, not; with brackets",
    '"group of wrokers"': "words of the sentence, typos forgiven",
    'tgrep:"NP < POS"': "in the gold tree; system.tgrep for the other",
    "mistagged:yes": "the error's word also has a wrong tag",
    "change:new": "in Compare: fixed, new or shared; r steps through them",
    "blame:conversion": "with --oracle: conversion, parser or both",
    "-verdict:any": "not judged yet; also verdict:gold-wrong, reviewer, note, corrected",
    "sentence:412": "one sentence; also sent_id, doc, genre",
}


def section(title: str, entries: dict[str, str]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    for name, meaning in entries.items():
        grid.add_row(Text(name), Text(meaning))
    return Group(Text(title, "bold"), grid, Text())


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark,f1", "dismiss", "close"),
        Binding("j,space", "scroll(1)"),
        Binding("k,b", "scroll(-1)"),
    ]

    def compose(self) -> ComposeResult:
        sections = {
            "Keys": KEYS,
            "Verdicts, saved at once": VERDICTS,
            "Marks": MARKS,
            "Filters": QUERIES,
            "Classes": CLASSES,
        }
        with VerticalScroll(classes="dialog") as page:
            page.border_title, page.border_subtitle = "Help", "j/k scroll · Escape closes"
            yield Static(Group(*(section(*entry) for entry in sections.items())))

    def action_scroll(self, step: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=5 * step, animate=False)
