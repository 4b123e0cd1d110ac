"""Reads CCG derivations in `.auto` files, from CCGbank, C&C, EasyCCG and depccg."""

import re
from collections.abc import Iterable, Iterator

from misparse.core.formats.reader import K_BEST, Malformed, Reader, lines_of
from misparse.core.formats.records import mark_repaired, unwrapped
from misparse.core.formats.surroundings import is_markup
from misparse.core.model.items import Bracket
from misparse.core.model.sentence import Fault
from misparse.core.model.shapes import TreeSentence
from misparse.core.support.notes import Note
lazy from misparse.core.formats.ccg.patch import rewrite
lazy from misparse.core.model.correction import Correction

HEADER = re.compile(r"\s*+ID=([^\s,]+).*")
SCORE = re.compile(r"(?:score|log probability|prob)\s*+[=:]", re.IGNORECASE)  # from depccg
START = re.compile(r"\(<[TL]\s")
# Categories and words have brackets in them, so only the fields say where a node ends.
NODE = re.compile(
    r"\s*+(?:\(<T\s++(?P<phrase>\S++)(?:\s++\S++)??\s++\d\s++(?P<children>\d)\s*+>"
    r"|\(<L\s++(?P<supertag>\S++)\s++(?P<fields>(?:\S++\s++){3}(?:\S++\s++\S++\s++)??)"
    r"[^\s>]++\s*+>\s*+\)|(?P<close>\)))"
)
FAILED = (["fail"], ["FAILED"])  # as EasyCCG and depccg say it


class DerivationReader(Reader[TreeSentence]):
    """Reads derivations. The layer `xpos` has the supertags, and `pos` the parts of speech."""

    title = "CCG derivations"
    shape = TreeSentence
    formalisms = ("ccg", "supertags")
    boundary = r"\n(?=ID=)"
    phrases_follow_tags = True

    def read(self, chunks: Iterable[str]) -> Iterator[TreeSentence]:
        best = None
        for first, source, is_scored in self._blocks(chunks):
            sentence = self.parse(first, source)
            # Under one header with scores, depccg lists all the parses of a sentence.
            if is_scored and best and not sentence.name and sentence.words == best.words:
                self.notes.add([Note(self.path, first, K_BEST)])
                continue
            best = sentence if sentence.name else None
            yield sentence

    def patch(self, sentence: TreeSentence, correction: Correction, file_text: str = "") -> str:
        return rewrite(sentence.source, correction, sentence)

    def _blocks(self, chunks: Iterable[str]) -> Iterator[tuple[int, str, bool]]:
        """Yield each derivation's line, its text with any header, and whether it has a score."""
        block: list[str] = []
        first = margin = 0
        has_nodes = is_scored = False
        for number, line in lines_of(chunks, self.first_line):
            text = data_of(line)
            is_header, opens = text.startswith("ID="), text.startswith("(<")
            # A derivation that goes on over several lines is indented further than its start.
            indent = len(line) - len(line.lstrip())
            continues = text.startswith(")") or (opens and indent > margin)
            if block and (is_header or (has_nodes and not continues)):
                yield first, "\n".join(block if has_nodes else block[:1]), is_scored
                block, has_nodes = [], False
            if not block:
                first = number
            if block or is_header or opens:
                block.append(line)
            if is_header:
                is_scored = False
            elif opens and not has_nodes:
                has_nodes, margin = True, indent
            elif SCORE.match(text):
                is_scored = True
            elif not has_nodes:
                self.pass_over(number, text)
        if block:
            yield first, "\n".join(block if has_nodes else block[:1]), is_scored

    def build(self, line: int, source: str) -> TreeSentence:
        rows = [data_of(row) for row in source.split("\n")]
        header = HEADER.match(rows[0])
        down = next((down for down, row in enumerate(rows) if row.startswith("(<")), None)
        if down is None:
            raise Malformed("no derivation follows the header")
        text = "\n".join(rows[down:])
        is_repaired = False
        try:
            words, tags, brackets = read_nodes(text, down)
        except Malformed as malformed:
            if not self.repair or malformed.fault != Fault.UNBALANCED:
                raise
            if not (repaired := rebracketed(text)):
                raise
            words, tags, brackets = read_nodes(repaired, down)
            is_repaired = True
        if words in FAILED and not brackets:
            raise Malformed("the parser gave up", down)
        sentence = self.sentence(
            line,
            source,
            words,
            tags=tags,
            brackets=brackets if self.needs.phrases else (),
            name=header[1] if header else None,
        )
        if is_repaired:
            mark_repaired(sentence, down, "each node is closed after the children that it counts")
        return sentence


def data_of(line: str) -> str:
    """Return a line from its header or first node on, or else all of it."""
    text = line.strip()
    if text.startswith("ID=") or (text.startswith(("(<", ")")) and text.endswith((")", ">"))):
        return text
    if text.startswith("(<"):  # its words may have backticks
        return text.rstrip(",;")
    text = unwrapped(text)
    start = None if is_markup(text) else START.search(text)
    return text[start.start() :] if start else text


def read_nodes(text: str, down: int) -> tuple[list[str], dict[str, list[str]], list[Bracket]]:
    """Return a derivation's words, tags and phrases. It starts `down` lines into its sentence."""
    words: list[str] = []
    supertags, tags = [], []
    brackets: list[Bracket] = []
    open_phrases: list[tuple[str, int]] = []
    at = 0
    while node := NODE.match(text, at):
        at = node.end()
        phrase, _, supertag, leaf, _ = node.groups()
        if phrase:
            open_phrases.append((phrase, len(words)))
        elif supertag:
            fields = leaf.split()
            if len(fields) == 3:
                tag, _treebank_tag, word = fields
            else:  # the extended layout
                word, _lemma, tag, _entity, _chunk = fields
            words.append(word)
            tags.append(tag)
            supertags.append(supertag)
        elif not open_phrases or open_phrases[-1][1] == len(words):
            raise Malformed("a closing bracket closes no phrase", down, Fault.UNBALANCED)
        else:
            brackets.append((*open_phrases.pop(), len(words)))
    rest = text[at:].strip()
    if open_phrases and is_cut_off(rest):
        cause = f"the derivation ends with {len(open_phrases)} nodes still open"
        raise Malformed(cause, down, Fault.UNBALANCED)
    if rest and (open_phrases or not is_markup(rest)):
        raise Malformed(f"{rest[:40]!r} is no node of a derivation", down)
    return words, {"xpos": supertags, "pos": tags}, brackets


def is_cut_off(rest: str) -> bool:
    """Return whether what follows the last whole node is at most the start of another."""
    return not rest or (rest.startswith("(") and ">" not in rest)


def rebracketed(text: str) -> str | None:
    """Return a derivation with its closing brackets placed by the nodes' numbers of children.

    Nodes that the text ends in are closed there. None means that the nodes are not one tree.
    """
    parts: list[str] = []
    wanted: list[int] = []  # for each open node, how many more children it has
    waiting: list[str] = []  # the openings of nodes that have no word yet
    at = 0
    while node := NODE.match(text, at):
        at = node.end()
        if node["close"]:
            continue
        if parts and not wanted:
            return None
        if wanted:
            wanted[-1] -= 1
        if node["phrase"]:
            wanted.append(int(node["children"]))
            waiting.append(node[0])
            continue
        parts += [*waiting, node[0]]
        waiting = []
        while wanted and wanted[-1] <= 0:
            wanted.pop()
            parts.append(" )")
    if not parts or not is_cut_off(text[at:].strip()):
        return None
    return "".join(parts) + " )" * (len(wanted) - len(waiting))
