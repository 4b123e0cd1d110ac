"""What any program needs: messages about input, and reading and writing files."""
