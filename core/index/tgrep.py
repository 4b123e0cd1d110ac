"""Sentences as NLTK trees, and tgrep patterns over them."""

import re
from collections.abc import Callable
from typing import Any

from nltk.tgrep import TgrepException, tgrep_compile
from nltk.tree import ParentedTree, Tree
from pyparsing import ParseBaseException

from misparse.core.index.grammar import QueryError
from misparse.core.model import Sentence
from misparse.core.score.brackets import bare
from misparse.core.tree import Node, tree_of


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

    def matches(sentence: Sentence) -> bool:
        stack = [nltk_tree(sentence, ParentedTree, bare)]
        try:
            while stack:
                if predicate(node := stack.pop()):
                    return True
                stack.extend(node if isinstance(node, Tree) else ())
        except (TgrepException, RecursionError, AssertionError) as error:
            raise QueryError(f"tgrep cannot run {pattern!r}: {error}") from None
        return False

    try:
        predicate = tgrep_compile(pattern)
    except (ParseBaseException, TgrepException, re.error, RecursionError, AssertionError) as error:
        raise QueryError(f"{pattern!r} is not a tgrep pattern: {error}") from None
    return matches
