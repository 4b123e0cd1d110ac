"""Reports, figures and tables for use outside the terminal. Start with `export`."""
