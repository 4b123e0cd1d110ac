"""Invented sentences for `misparse demo`. See the README in this folder."""

from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent
DEMOS = {  # gold, then the systems
    "dependencies": ["gold.conllu", "parser-a.conllu", "parser-b.conllu"],
    "trees": ["gold.mrg", "parser-a.mrg", "parser-b.mrg"],
    "conversion": ["gold.mrg", "parser-b.converted.mrg"],
    "rules": ["lab.gold.tags", "lab.tagger.tags"],
    "ccg": ["ccg.gold.auto", "ccg.parser.auto"],
    "supertags": ["ccg.gold.auto", "ccg.tagger.stagged"],
    "ccg-dependencies": ["ccg.gold.parg", "ccg.parser.deps"],
    "relations": ["relations.gold.gr", "relations.parser.gr"],
    "stanford": ["stanford.gold.sd", "stanford.parser.sd"],
    "roles": ["roles.gold_conll", "roles.labeller.props"],
    "head-roles": ["roles.gold.conll09", "roles.labeller.conll09"],
    "propbank": ["roles.prop", "roles.mrg"],
    "discontinuous": ["german.gold.discbracket", "german.parser.discbracket"],
    "labels": ["stress.gold.tsv", "stress.system.tsv"],
}


def paths(name: str) -> list[Path]:
    return [FOLDER / file for file in DEMOS[name]]


def options(name: str) -> dict[str, Any]:
    if name == "conversion":
        return {"oracle": str(FOLDER / "gold.converted.mrg")}
    return {"rules": "biomedical", "train": str(FOLDER / "gold.mrg")} if name == "rules" else {}
