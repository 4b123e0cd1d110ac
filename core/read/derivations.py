"""CCG derivations in `.auto` files, from CCGbank, C&C, EasyCCG and depccg."""

import re
from collections.abc import Iterable, Iterator

from misparse.core.model import Bracket, Sentence
from misparse.core.read.reader import Malformed, Reader, lines_of

HEADER = re.compile(r"\s*ID=([^\s,]+).*")
# Categories and words have brackets in them, so only the fields say where a node ends.
NODE = re.compile(
    r"\s*(?:\(<T +(?P<phrase>\S+)(?: +\S+)? +\d +\d *>"
    r"|\(<L +(?P<supertag>\S+) +(?P<fields>(?:\S+ +){3}(?:\S+ +\S+ +)??)[^\s>]+ *> *\)"
    r"|(?P<close>\)))"
)
FAILED = (["fail"], ["FAILED"])  # as EasyCCG and depccg say it


class DerivationReader(Reader):
    title = "CCG derivations"
    formalisms = ("ccg", "supertags")
    boundary = r"\n(?=ID=)"

    def read(self, chunks: Iterable[str]) -> Iterator[Sentence]:
        block: list[str] = []
        first = 0
        for number, line in lines_of(chunks, self.first_line):
            text = line.lstrip()
            # A derivation that goes on over several lines is indented.
            continues = text.startswith("(<") and (
                line != text or not block[-1:] or HEADER.fullmatch(block[-1])
            )
            if block and not (continues or text.startswith(")")):
                yield self.parse(first, "\n".join(block))
                block = []
            if block or text.startswith(("(<", "ID=")):
                first = first if block else number
                block.append(line)
            elif text and not text.startswith(("#", "```")):
                self.pass_over(number)
        if block:
            yield self.parse(first, "\n".join(block))

    def build(self, line: int, source: str) -> Sentence:
        header = HEADER.match(source)
        at, down = (header.end(), source.count("\n")) if header else (0, 0)
        words: list[str] = []
        supertags, tags = [], []
        brackets: list[Bracket] = []
        open_phrases: list[tuple[str, int]] = []
        while node := NODE.match(source, at):
            at = node.end()
            if node["phrase"]:
                open_phrases.append((node["phrase"], len(words)))
            elif node["supertag"]:
                fields = node["fields"].split()
                tag, word = (fields[0], fields[2]) if len(fields) == 3 else (fields[2], fields[0])
                words.append(word)
                tags.append(tag)
                supertags.append(node["supertag"])
            elif not open_phrases or open_phrases[-1][1] == len(words):
                raise Malformed("a closing bracket closes no phrase", down)
            else:
                brackets.append((*open_phrases.pop(), len(words)))
        if rest := source[at:].strip():
            raise Malformed(f"{rest[:40]!r} is no node of a derivation", down)
        if open_phrases:
            raise Malformed(f"the derivation ends with {len(open_phrases)} nodes still open", down)
        if not words or (words in FAILED and not brackets):
            raise Malformed("the parser gave up", down)
        return self.sentence(
            line,
            source,
            words,
            tags={"xpos": supertags, "pos": tags},
            brackets=brackets if self.formalism == "ccg" else (),
            name=header[1] if header else None,
        )
