"""The phrases from which explanations are made."""

from misparse.core.errors.classes import Direction, ErrorClass

# The classes whose phrase is said to "modify" its head.
MODIFYING = frozenset(
    {
        ErrorClass.RELATIVE_CLAUSE,
        ErrorClass.RELATIVE_CLAUSE_GENITIVE,
        ErrorClass.MODIFIER_ATTACHMENT,
    }
)


def told_apart(name: str, word: int, other_name: str, other_word: int) -> tuple[str, str]:
    """Return the names of two words, with their numbers if they are spelt alike."""
    if name == other_name:
        return f"{name} (word {word + 1})", f"{other_name} (word {other_word + 1})"
    return name, other_name


def attached_to(head: str, direction: Direction | None) -> str:
    """Say where the parser attached a phrase, as in `attached it higher, to "saw"`."""
    if direction:
        return f"attached it {direction}er, to {head}"
    return f"attached it to {head}"


def attachment(
    class_: str, phrase: str, gold_head: str, system_head: str, direction: Direction | None
) -> str:
    """Return the explanation of a phrase on the wrong head, without its last full stop."""
    verb = "modifies" if class_ in MODIFYING else "attaches to"
    text = f"{phrase} {verb} {gold_head}. The parser {attached_to(system_head, direction)}"
    if class_ != ErrorClass.RELATIVE_CLAUSE_GENITIVE:
        return text
    if direction == Direction.HIGH:
        return f"{text}, the head of the genitive"
    return f"{text}, the genitive noun"
