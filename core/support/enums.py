"""The base class of the enums whose values users see."""

from enum import StrEnum


class PlainEnum(StrEnum):
    """An enum whose members look like plain strings everywhere, even at the Python prompt."""

    def __repr__(self) -> str:
        return repr(self.value)
