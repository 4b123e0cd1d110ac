"""Makes a tree of malformed brackets by the smallest change, for `--repair`."""

from collections import Counter
from dataclasses import dataclass, field

from misparse.core.formats.penn.escaping import unclosed
from misparse.core.formats.penn.notations import PHRASE_LABELS, TOKEN
from misparse.core.support.text import counted

UNKNOWN_TAG = "X"
# The kinds of change, each as the verb and the noun that report it.
CLOSED = "closed", "open bracket"
SURPLUS = "dropped", "surplus closing bracket"
EMPTY = "dropped", "empty node"
TAGGED = "tagged", "bare word"


@dataclass
class OpenNode:
    """A node whose closing bracket has not been read yet."""

    label: str
    start: int  # its place in the repaired tokens
    words: list[str] = field(default_factory=list)  # read, but not yet written
    has_children: bool = False


class Repair:
    """The repair of one tree's text."""

    def __init__(self, text: str) -> None:
        self.tokens: list[str] = []
        self.changes: Counter[tuple[str, str]] = Counter()
        self.stack: list[OpenNode] = []
        self.unclosed = unclosed(text)
        tokens = TOKEN.findall(text)
        last_content = max((n for n, token in enumerate(tokens) if token != ")"), default=0)
        for index, token in enumerate(tokens):
            if token.startswith("("):
                self._open(token[1:].strip())
            elif token != ")":
                self.stack[-1].words.append(token)
            elif len(self.stack) > 1 or (self.stack and index > last_content):
                self._close()
            else:  # the root may not close before the last word
                self.changes[SURPLUS] += 1
        while self.stack:
            if self._close():
                self.changes[CLOSED] += 1

    def text(self) -> str:
        """Return the repaired tree."""
        return " ".join(self.tokens)

    def summary(self) -> str:
        """Return what was changed, such as "closed 2 open brackets"."""
        return ", ".join(f"{verb} {counted(n, noun)}" for (verb, noun), n in self.changes.items())

    def _open(self, label: str) -> None:
        if self.unclosed > 0 and len(self.stack) > 1 and is_leaf(self.stack[-1]):
            self._close()  # as in (NP (DT the (NN net))
            self.unclosed -= 1
            self.changes[CLOSED] += 1
        if self.stack:
            self._tag_bare_words(self.stack[-1])
        self.stack.append(OpenNode(label, len(self.tokens)))
        self.tokens.append(f"({label}")

    def _close(self) -> bool:
        """Close the innermost node, and return whether it held anything and so is kept."""
        node = self.stack.pop()
        if node.has_children:
            self._tag_bare_words(node)
        elif node.words:
            self.tokens += node.words
        elif node.label != node.label.upper():  # a word with no tag, as in (NP (DT the) (net))
            self.tokens[node.start :] = [f"({UNKNOWN_TAG}", node.label]
            self.changes[TAGGED] += 1
        else:
            del self.tokens[node.start :]
            self.changes[EMPTY] += 1
            return False
        self.tokens.append(")")
        if self.stack:
            self.stack[-1].has_children = True
        return True

    def _tag_bare_words(self, node: OpenNode) -> None:
        """Write the words that stand right under a phrase, each under a tag of its own."""
        for word in node.words:
            self.tokens.append(f"({UNKNOWN_TAG} {word})")
            self.changes[TAGGED] += 1
            node.has_children = True
        node.words = []


def is_leaf(node: OpenNode) -> bool:
    """Return whether a node is a tag with its word."""
    is_phrase = node.has_children or node.label.partition("-")[0] in PHRASE_LABELS
    return len(node.words) == 1 and not is_phrase
