"""Shows a sentence as its files have it, and the tags on which two files differ."""

from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal.canvas import Block, padded, text, title, width_of
from misparse.core.render.terminal.sentences import running_text
from misparse.core.render.terminal.wrapping import paragraphs, wrap
lazy from misparse.core.analysis.corpus import Corpus

NEIGHBOURS = 2  # sentences on either side
ROOM_FOR_LAST_COLUMN = 20
LAYERS = ("upos", "xpos", "feats", "lemma", "deps")


def draw_source(corpus: Corpus, number: int, pair: Pair | None, width: int) -> Block:
    """Return a sentence among its neighbours, and then its lines in each file."""
    lines: Block = []
    first, last = max(number - NEIGHBOURS, 1), min(number + NEIGHBOURS, len(corpus))
    for near in range(first, last + 1):
        words = running_text(corpus.sentence(near))
        words.stylize("bold" if near == number else "dim")
        lines += numbered(near, last, words, width)
    sides = {"gold": corpus.sentence(number)}
    if pair:
        sides["system"] = pair.system
    for name, sentence in sides.items():
        place = title(name) + text(f" {sentence.path}:{sentence.line}", "cyan")
        lines += [Text(), *wrap(place, width), *file_lines(sentence, width)]
    return lines


def file_lines(sentence: Sentence, width: int) -> Block:
    """Return a sentence's lines with their numbers, and with tabs turned into columns."""
    if not sentence.source:
        return paragraphs(["No lines of this file stand for just this sentence."], width, "dim")
    rows = [list(map(text, line.split("\t"))) for line in sentence.source.rstrip("\n").split("\n")]
    tabbed = [row for row in rows if len(row) > 1]
    widths = [width_of(column) for column in zip(*tabbed)][:-1]
    # Only as many columns are padded as fit. The later ones run on.
    while widths and sum(widths) + len(widths) > width - ROOM_FOR_LAST_COLUMN:
        widths.pop()
    lines: Block = []
    for number, row in enumerate(rows, sentence.line):
        cells = [padded(cell, room) for cell, room in zip(row[:-1], widths)]
        cells += row[len(cells) :]
        lines += numbered(number, sentence.line + len(rows), Text(" ").join(cells), width)
    return lines


def numbered(number: int, highest: int, line: Text, width: int) -> Block:
    """Return a line wrapped beside its number, in a margin that is wide enough for `highest`."""
    margin = len(str(highest)) + 1
    first, *others = wrap(line, width - margin) or [Text()]
    return [
        text(f"{number:>{margin - 1}} ", "dim") + first,
        *(Text(" " * margin) + other for other in others),
    ]


def tag_differences(pair: Pair, width: int) -> Block:
    """Return the tags that differ in every layer, since only the main layer has errors."""
    if not pair.system.words:
        return []
    aligned = [(word, theirs) for word, theirs in enumerate(pair.to_system()) if theirs >= 0]
    lines: Block = []
    for layer in LAYERS:
        gold, system = pair.gold.layer(layer), pair.system.layer(layer)
        is_empty = set(gold) == {"_"} or set(system) == {"_"}
        if is_empty and layer != "feats":  # to have no features is an analysis too
            continue
        differences = [
            text(f"{pair.gold.words[word]} ") + text(f"{gold[word]}→{system[theirs]}", "yellow")
            for word, theirs in aligned
            if gold[word] != system[theirs]
        ]
        if differences:
            lines += wrap(text(f"{layer}: ", "bold") + Text(" · ").join(differences), width)
    return lines
