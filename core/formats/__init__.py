"""The file formats: each can be detected, read, written and patched."""
