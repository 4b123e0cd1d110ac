"""Reviewers who each have a store, and exchange files."""

import csv
import json
from pathlib import Path

from helpers import flag, ledger_for, read, run


class Reviewer:
    def __init__(self, name, store, gold="gold"):
        self.name, self.store, self.gold = name, store, gold

    def ledger(self):
        return ledger_for(self.gold, self.name, self.store)

    def flag(self, *arguments, **keywords):
        flag(self.ledger(), *arguments, **keywords)

    def withdraw(self, number):
        ledger = self.ledger()
        ledger.withdraw(p for p in ledger.in_sentence(number) if ledger.is_mine(p.verdict))

    def run(self, *arguments):
        done = run("review", *arguments, "--review", self.store, "--reviewer", self.name)
        assert done.exit_code == 0, done.output
        return done

    def export(self, path):
        self.run("export", self.gold, "-o", path)
        return path

    def take(self, path):
        """Import a file, and give the first line of the summary."""
        return self.run("import", path).stdout.splitlines()[0]

    def listed(self, *fields):
        rows = json.loads(self.run("list", self.gold, "--format", "json").stdout)
        return sorted(tuple(row[field] for field in fields) for row in rows)

    def corrected_tags(self, where=""):
        """The UPOS tags of the corrected copy, with a string for each sentence."""
        self.run("apply", self.gold, "-o", "copy", "--where", where)
        sentences, _ = read(Path("copy").read_text("utf-8"))
        return [" ".join(sentence.tags["upos"]) for sentence in sentences]


def read_rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def edit_cells(path, row=0, save_as=None, **cells):
    """Change a row of a CSV file, and save the file as a spreadsheet would."""
    rows = read_rows(path)
    rows[row].update(cells)
    with Path(save_as or path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return save_as or path
