"""How long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float], None]  # is told the share of the work that is done
