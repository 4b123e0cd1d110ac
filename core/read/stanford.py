"""Stanford dependencies as text: `nsubj(ate-2, I-1)`."""

import re
from collections.abc import Iterable, Iterator

from misparse.core.model import Arc, Sentence
from misparse.core.notes import Note
from misparse.core.read.reader import K_BEST, Malformed, Reader, blocks, without_spaces_alone

# Words have hyphens and commas in them, so each index follows the last hyphen of its half.
ARC = re.compile(r"[\s\[]*([^\s(]+)\((\S+)-(\d{1,9})('*), (\S+?)-(\d{1,9})('*)\)(?:, |[\]\s]*$)")


class StanfordReader(Reader):
    title = "Stanford dependencies"
    formalisms = ("stanford",)
    has_words = False
    separator = "\n\n"
    boundary = r"\n\n\n*(?=\S)"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        rank = 1  # in a k-best list
        for line, block in blocks(map(without_spaces_alone, chunks), self.first_line):
            rows = block.split("\n")
            if ranks := re.findall(r"^# Parse (\d{1,9}) ", block, re.MULTILINE):
                rank = int(ranks[-1])
            if rank > 1:
                self.notes.add([Note(self.path, line, K_BEST)])
                continue
            first = next((down for down, row in enumerate(rows) if ARC.match(row)), None)
            before = [row.strip() for row in rows[:first]]
            if first is not None:
                yield self.parse(line + first, "\n".join(rows[first:]))
            elif before == ["[]"] or re.match(r"[^\s(]+\(", before[0]):
                yield self.parse(line, block)
                continue
            if before and not before[0].startswith(("(", "#", "```")):  # a tree, or a comment
                self.pass_over(line)

    def build(self, line: int, source: str) -> Sentence:
        named, arcs = {}, []
        for down, row in enumerate(source.split("\n")):
            at = 0
            while found := ARC.match(row, at):
                label, head_form, head, head_copy, form, word, copy = found.groups()
                if not int(word):
                    raise Malformed("a dependent has the index 0, which is the root's", down)
                named[int(word) - 1], named[int(head) - 1] = form, head_form
                arcs.append(Arc(label, int(word) - 1, int(head) - 1, (head_copy, copy)))
                at = found.end()
            if (rest := row[at:].strip()) and not rest.startswith(("#", "```", "[]")):
                raise Malformed(f"{rest[:40]!r} is no relation(head-2, word-1)", down)
        named.pop(-1, None)
        return self.standoff(line, source, named, None, arcs=list(dict.fromkeys(arcs)))
