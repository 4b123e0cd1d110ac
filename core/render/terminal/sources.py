"""A sentence as its files have it, between its neighbours."""

from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.analysis.corpus import Corpus
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal import paragraphs, running_text, wrap
from misparse.core.render.terminal.canvas import Block, padded, text, width_of

NEIGHBOURS = 2  # on either side


def draw_source(corpus: Corpus, number: int, pair: Pair | None, width: int) -> Block:
    lines: Block = []
    last = min(number + NEIGHBOURS, len(corpus))
    for near in range(max(number - NEIGHBOURS, 1), last + 1):
        words = running_text(corpus.sentence(near))
        words.stylize("bold" if near == number else "dim")
        lines += numbered(near, last, words, width)
    sides = {"gold": corpus.sentence(number), **({"system": pair.system} if pair else {})}
    for name, sentence in sides.items():
        place = text(name, "bold underline") + text(f" {sentence.path}:{sentence.line}", "cyan")
        lines += [Text(), *wrap(place, width), *file_lines(sentence, width)]
    return lines


def file_lines(sentence: Sentence, width: int) -> Block:
    """Tabs become columns."""
    if not sentence.source:
        return paragraphs(["No lines of this file stand for just this sentence."], width, "dim")
    rows = [list(map(text, line.split("\t"))) for line in sentence.source.rstrip("\n").split("\n")]
    tabbed = [row for row in rows if row[1:]]
    widths = [width_of(column) for column in zip(*tabbed)][:-1]
    while widths and sum(widths) + len(widths) > width - 20:  # the later ones then run on
        widths.pop()
    lines: Block = []
    for number, row in enumerate(rows, sentence.line):
        cells = [
            *map(padded, row[:-1], widths),
            *row[min(len(widths), len(row) - 1) :],
        ]
        lines += numbered(number, sentence.line + len(rows), Text(" ").join(cells), width)
    return lines


def numbered(number: int, highest: int, line: Text, width: int) -> Block:
    margin = len(str(highest)) + 1
    first, *rest = wrap(line, width - margin) or [Text()]
    return [
        text(f"{number:>{margin - 1}} ", "dim") + first,
        *(Text(" " * margin) + r for r in rest),
    ]


def tag_differences(pair: Pair, width: int) -> Block:
    """In every layer, since only the main one has errors of its own."""
    lines: Block = []
    twins = [(g, s) for g, s in enumerate(pair.to_system()) if s >= 0] if pair.system.words else []
    for layer in ("upos", "xpos", "feats", "lemma", "deps"):
        gold, system = pair.gold.layer(layer), pair.system.layer(layer)
        found = [
            text(f"{pair.gold.words[g]} ") + text(f"{gold[g]}→{system[s]}", "yellow")
            for g, s in twins
            if gold[g] != system[s]
        ]
        is_given = layer == "feats" or set(system) != {"_"} != set(gold)  # no features is a value
        if found and is_given:
            lines += wrap(text(f"{layer}: ", "bold") + Text(" · ").join(found), width)
    return lines
