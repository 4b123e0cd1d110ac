"""The file formats. Each is detected, read, written and patched.

`treebank.py` is the way in: it opens files, tells their format and gives their sentences.
`registry.py` lists the formats, and each folder holds the code of a few related ones.
"""
