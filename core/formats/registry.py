"""The registry of file formats. Each is defined in its folder's `format.py`."""

from misparse.core.formats.ccg.format import Auto, Candc, Parg
from misparse.core.formats.conllu.format import Conllu
from misparse.core.formats.format import Format, is_printable
from misparse.core.formats.penn.format import Discbracket, Penn, Sinica, Square
from misparse.core.formats.relations.format import Relations, Stanford
from misparse.core.formats.roles.format import Conll2009, Pointers, Props, UniversalPropositions
from misparse.core.formats.tagged.format import Labels, Supertags, Tags
from misparse.core.model.items import Item

# The order matters to detection. Of the decisive telltales, the first that is found wins. Of the
# others, the one that comes first in the file wins, and on the same line the later entry.
FORMATS: dict[str, Format] = {
    format.name: format
    for format in [
        Penn(),
        Conllu(),
        Supertags(),
        Stanford(),
        Relations(),
        Tags(),
        Labels(),
        Conll2009(),
        UniversalPropositions(),
        Pointers(),
        Props(),
        Auto(),
        Parg(),
        Candc(),
        Discbracket(),
        Square(),
        Sinica(),
    ]
}


def is_writable(item: Item, format: str) -> bool:
    """Return whether a file in the format of this name can hold an item.

    A stored verdict may name a format that only a later release has.
    """
    return FORMATS[format].can_hold(item) if format in FORMATS else is_printable(item)
