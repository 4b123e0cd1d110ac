"""Words, sentences, errors and items as Polars tables, and the slices counted from them."""
