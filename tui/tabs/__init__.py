"""The tabs of the browser."""
