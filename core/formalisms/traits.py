"""What each formalism is drawn as, what is suspected in it, and what can be edited."""

from typing import NamedTuple


class Traits(NamedTuple):
    picture: str
    decisions: tuple[str, ...] = ()
    edits: tuple[str, ...] = ()


TRAITS = {
    "penn": Traits("tree", ("tag", "bracket"), ("tag", "label", "add", "remove")),
    "discontinuous": Traits("roles"),
    "conllu": Traits("arcs", ("tag", "label", "head"), ("tag", "xpos", "label", "head")),
    "tags": Traits("tags", ("tag",), ("tag",)),
    "labels": Traits("tags", ("tag",), ("tag",)),
    "supertags": Traits("tags", ("tag",), ("tag",)),
    "ccg": Traits("derivation", ("tag",)),
    "ccg-dependencies": Traits("graph"),
    "relations": Traits("graph"),
    "stanford": Traits("graph"),
    "roles": Traits("roles"),
    "head-roles": Traits("roles"),
    "roles-against-trees": Traits("roles"),
}
