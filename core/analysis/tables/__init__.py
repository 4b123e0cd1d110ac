"""Errors, items and sentences as Polars tables, and the queries and slices over them."""
