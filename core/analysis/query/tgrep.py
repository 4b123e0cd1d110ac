"""Sentences as NLTK trees, and tgrep patterns over them."""

import re
from collections.abc import Callable
from time import monotonic
from typing import Any

from nltk.tgrep import TgrepException, tgrep_compile
from nltk.tree import ParentedTree, Tree
from pyparsing import ParseBaseException

from misparse.core.analysis.query.grammar import QueryError
from misparse.core.model.labels import bare
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, tree_of

# Seconds that a search may take. An ordinary one needs under a hundredth of the second figure.
PATIENCE = 10
PATIENCE_PER_WORD = 0.005
FAULTS = (TgrepException, RecursionError, AssertionError)


def nltk_tree(sentence: Sentence, kind: Any = Tree, label: Callable[[str], str] = str) -> Any:
    """In a dependency tree, a word's relation labels a phrase of the word and its dependents."""
    made: dict[Node, Any] = {}
    for node in reversed(list(tree_of(sentence).preorder())):
        if node.children:
            made[node] = kind(label(node.label), [made[child] for child in node.children])
        else:
            made[node] = kind(node.label, [sentence.words[node.start]] if sentence.words else [])
    return made[node]


def matcher(pattern: str) -> Callable[[Sentence], bool]:
    """Phrase labels are matched without their function tags, as they are scored."""
    deadline = monotonic() + PATIENCE

    def check_time() -> None:
        if monotonic() > deadline:
            raise TimeoutError

    class TimedTree(ParentedTree):  # type: ignore[misc]
        """Checks the time at each step, as a pattern can spend hours on a single node."""

        def label(self) -> Any:
            check_time()
            return super().label()

        def parent(self) -> Any:
            check_time()
            return super().parent()

        def treepositions(self, order: str = "preorder") -> Any:
            check_time()
            return super().treepositions(order)

    def matches(sentence: Sentence) -> bool:
        nonlocal deadline
        deadline += PATIENCE_PER_WORD * len(sentence.words)
        try:
            stack = [nltk_tree(sentence, TimedTree, bare)]
            while stack:
                check_time()
                if predicate(node := stack.pop()):
                    return True
                stack.extend(node if isinstance(node, Tree) else ())
        except TimeoutError:  # NLTK has a limit of its own on each regular expression
            raise QueryError(f"tgrep takes too long over {pattern!r}; simplify it") from None
        except FAULTS as error:
            raise QueryError(f"tgrep cannot run {pattern!r}: {error}") from None
        return False

    try:
        predicate = tgrep_compile(pattern)
    except (ParseBaseException, re.error, ValueError, *FAULTS) as error:
        raise QueryError(f"{pattern!r} is not a tgrep pattern: {error}") from None
    return matches
