"""CoNLL-U and the other tables of dependencies."""
