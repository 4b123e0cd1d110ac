"""What the browser has open, and what it remembers between runs."""
