"""Puts misattached phrases and coordinations of a constituency tree into words."""

from misparse.core.errors import wording
from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.formalisms.constituency.attachment import Attached
from misparse.core.formalisms.constituency.phrases import Phrases
from misparse.core.model.quoting import mention

CONJUNCTS_SHOWN = 4  # on each side of a conjunction


def can_name_heads(gold: Attached, system: Attached, direction: Direction | None) -> bool:
    """Return whether the error can be told as one phrase with a head outside it on each side."""
    start, end = gold.tree.quoted_extent(gold.phrase)
    if start <= gold.head_word() < end:  # a parenthesis that has no bracket of its own
        return False
    if direction:
        return True
    return not gold.is_head and gold.tree.quote(gold.phrase) == system.tree.quote(system.phrase)


def explain_heads(
    class_: ErrorClass, gold: Attached, system: Attached, direction: Direction | None
) -> str:
    """Say what each side attaches a phrase to."""
    phrase, gold_head = gold.tree.quote(gold.phrase), gold.head_name()
    if phrase in (gold_head, system.head_name()):
        phrase += f" (word {gold.phrase.start + 1})"
    if system.is_head:
        mistake = f"The parser made it the head of the {system.host_name()}."
        return f"{phrase} attaches to {gold_head}. {mistake}"
    system_head = system.head_name()
    if gold_head != system_head:
        return f"{wording.attachment(class_, phrase, gold_head, system_head, direction)}."
    where = f"{direction}er, in" if direction else "in"
    mistake = f"The parser put it {where} the {system.host_name()}."
    return f"{phrase} belongs in the {gold.host_name()}. {mistake}"


def show_conjuncts(tree: Phrases, place: int) -> str:
    """Quote the coordination whose conjunction is at a place, with each phrase in brackets."""
    joint = tree.joint(place)
    if not joint or not tree.conjunction(joint.host):
        return ""
    children = joint.host.children
    middle = children.index(joint.right)
    first, after = max(middle - CONJUNCTS_SHOWN, 0), middle + CONJUNCTS_SHOWN + 1
    parts = ["…"] if first > 0 else []
    previous_end = None
    for child in children[first:after]:
        start, end = tree.extent(child)
        if previous_end is not None:
            parts += tree.words[previous_end:start]  # commas, which are not in the scored tree
        text = mention(tree.words, start, end, longest=5)
        is_phrase = child.children and child.label not in tree.roles.conjunction
        parts.append(f"[{text}]" if is_phrase else text)
        previous_end = end
    if after < len(children):
        parts.append("…")
    return f'"{" ".join(parts)}"'
