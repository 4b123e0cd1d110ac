"""Describes predicates and their arguments."""

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.syntax import WordSyntax
from misparse.core.formalisms.dependency.syntax import HeadedSyntax
from misparse.core.formalisms.roles.against_trees_scoring import roles_and_tree
from misparse.core.formalisms.roles.scoring import arguments, role
from misparse.core.model.items import Item, Span, Tag
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import SpanSentence
from misparse.core.schemes import Scheme
from misparse.core.scoring.convention import Convention


class RoleSyntax(HeadedSyntax):
    """Each argument is an item. A predicate's dependents are its roles."""

    has_predicates = True

    def words(self, sentence: Sentence) -> WordSyntax:
        words = range(len(sentence.words))
        roles: list[list[str]] = [[] for _ in words]
        covered: list[set[int]] = [set() for _ in words]  # by each predicate's arguments so far
        overlaps = [False] * len(words)
        # A tree that is compared with PropBank has no arguments.
        for argument in arguments(sentence) if isinstance(sentence, SpanSentence) else ():
            assert argument.anchor is not None
            roles[argument.anchor].append(role(argument.label))
            own = {word for start, end in argument.pieces() for word in range(start, end)}
            if not covered[argument.anchor].isdisjoint(own):
                overlaps[argument.anchor] = True
            covered[argument.anchor] |= own
        described = super().words(sentence)
        return described._replace(
            dependents=["|".join(labels) for labels in roles],
            predicates=[self.predicate(sentence, word) for word in words],
            overlaps=overlaps,
        )

    def predicate(self, sentence: Sentence, word: int) -> str | None:
        senses = sentence.tags.get("sense")
        if not senses or senses[word] == "_":
            return None
        lemma, _, _ = senses[word].rpartition(".")
        return lemma or senses[word]

    def rule_pack(self, scheme: Scheme) -> str | None:
        return "roles" if scheme.name == "propbank" else None

    def item_label(self, item: Item, convention: Convention) -> str:
        if isinstance(item, Tag):
            return "sense"
        return item.label if convention.official else role(item.label)


class HeadRoleSyntax(RoleSyntax):
    """The same for roles on head words, whose files have a dependency tree too."""

    has_heads = True


class AgainstTreesSyntax(RoleSyntax):
    """Both sides' items are described as the arguments that they stand for."""

    def item_to_describe(
        self, pair: Pair, item: Item, side: Sentence, owner: Error | None
    ) -> tuple[Item, Sentence]:
        roles, _ = roles_and_tree(pair)
        if not owner or not owner.extra:
            return item, roles
        # The error owns each argument together with the phrase that stands in its way.
        missing, extra = next(both for both in zip(owner.missing, owner.extra) if item in both)
        is_argument = isinstance(missing, Span) and missing.anchor is not None
        return missing if is_argument else extra, roles
