"""Describes the words and items of CCG."""

from collections.abc import Sequence

from misparse.core.errors.error import Error
from misparse.core.errors.syntax import Decision
from misparse.core.formalisms.constituency.syntax import BracketSyntax
from misparse.core.formalisms.tags.syntax import TagSyntax
from misparse.core.model.categories import comparable
from misparse.core.model.items import Item, Tag
from misparse.core.scoring.convention import Convention


class DerivationSyntax(BracketSyntax):
    """Each node above the supertags is an item."""

    decisions = (Decision.TAG,)

    def item_label(self, item: Item, convention: Convention) -> str:
        return comparable(item.label)


class SupertagSyntax(TagSyntax):
    """Each supertag is an item."""

    def wrong_supertags(self, error: Error) -> Sequence[tuple[Tag, Tag]]:
        return [error.tags] if error.tags else error.supertags
