"""The help page: the usual tasks, the keys, the marks, the query language and the classes."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from misparse.core.errors.classes import CLASSES
from misparse.core.render.legend import MARKS, QUERIES
from misparse.core.render.terminal.wrapping import rendered
from misparse.tui.dialogs.page import Page

TASKS = {
    "Costliest errors": "1 lists the classes, costliest first; c steps through them with an "
    "example of each. In 2, Enter opens any number",
    "Find errors": "/ and a filter (more below). PPs moved from noun to verb in long sentences: "
    "class:pp-attachment gold.head.upos:NOUN system.head.upos:VERB len>25. Or find one, and M",
    "What got worse": "name two systems and open Compare (7). Its top lines say which class did "
    "worst and whether that is noise; c goes there, and r r lists its new errors",
    "Review gold": "5, then one key for each suspect: a accepts, x keeps gold, m is unsure. Quit "
    "at any time: the same files open at the same place. e writes the patch",
    "A long sentence": "w widens, O overlays, z unfolds, Space and b scroll",
    "For a paper": "E writes the chosen error as .tex or .svg; e in 2 writes the tables as .tex",
}
KEYS = {
    "j k  ↓ ↑": "next or previous row; g and G go to the first and last",
    "n p": "next or previous sentence in the list",
    "] [": "next or previous sentence in the file, listed or not",
    "c C": "next or previous class, rule, or field to slice by",
    ":": "go to a sentence by its number or id",
    "Enter": "open a number's sentences; in a list, widen the drawing",
    "Escape": "go back; or drop the class, then the filter",
    "1 to 8  Tab": "the tabs; the next pane",
    "/": "filter; Tab completes, Enter applies",
    "M": "more like this",
    "S": "sort by position, cost or length",
    "Ctrl+S  B": "save the filter; list the saved ones",
    "z": "unfold both analyses, or fold them again",
    "O": "overlay gold and system, or set them side by side",
    "w": "give the drawing the whole width",
    "Space b h l": "scroll the drawing down, up, left, right",
    "V": "source lines of both files, and the sentences around",
    "e  E": "export what is listed; export the drawing as a figure",
    "y  Y": "copy the drawing or table as text; as LaTeX",
    "r  i": "in Compare: fixed, new or shared errors; the tables",
    "s": "next system, if there are several",
    "R  Ctrl+O": "reload, as happens when a file changes; open other files",
    "Ctrl+P": "find any command by name",
    "Ctrl+T": "light or dark theme",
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


def section(title: str, entries: dict[str, str]) -> RenderableType:
    """Return a title over a table of terms and their meanings."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    for name, meaning in entries.items():
        grid.add_row(Text(name), Text(meaning))
    return Group(Text(title, "bold"), grid, Text())


def help_page() -> Page:
    sections = {
        "How to": TASKS,
        "Keys": KEYS,
        "Verdicts, saved at once": VERDICTS,
        "Marks": MARKS,
        "Filters": QUERIES,
        "Classes": CLASSES,
    }
    content = Group(*[section(title, entries) for title, entries in sections.items()])
    return Page("Help", lambda width, height: rendered(content, min(width, 110)))
