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
from misparse.core.model.tree import Node
lazy from misparse.core.analysis.query.compiler import SentenceTree

# The seconds that a search may take. An ordinary one needs under a hundredth of the time per word.
TIME_LIMIT = 10
TIME_LIMIT_PER_WORD = 0.005
# What NLTK raises for a pattern that it cannot run.
FAULTS = (TgrepException, RecursionError, AssertionError)


def nltk_tree(tree: SentenceTree, tree_type: Any = Tree, rename: Callable[[str], str] = str) -> Any:
    """Return a sentence's tree as one of NLTK's, with `rename` applied to the phrases' labels."""
    made: dict[Node, Any] = {}
    for node in reversed(list(tree.root.preorder())):  # children first, and without recursion
        if node.children:
            made[node] = tree_type(rename(node.label), [made[child] for child in node.children])
        else:  # a word, or the root of a sentence that could not be read
            made[node] = tree_type(node.label, tree.words[node.start : node.start + 1])
    return made[tree.root]


def matcher(pattern: str) -> Callable[[SentenceTree], bool]:
    """Return a function that says whether a tgrep pattern matches anywhere in a tree.

    Phrase labels are matched without their function tags, as they are scored.
    """
    deadline = monotonic() + TIME_LIMIT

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

    def matches(tree: SentenceTree) -> bool:
        nonlocal deadline
        deadline += TIME_LIMIT_PER_WORD * len(tree.words)
        try:
            stack = [nltk_tree(tree, TimedTree, bare)]
            while stack:
                check_time()
                node = stack.pop()
                if predicate(node):
                    return True
                if isinstance(node, Tree):
                    stack.extend(node)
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
