"""Reading, aligning, scoring and explaining. Nothing here prints, exits or imports Textual."""

VERSION = "0.2.0"
