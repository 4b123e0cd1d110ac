"""Pictures, tables and reports, as terminal text, SVG, HTML and LaTeX."""
