"""The browser. It presents what the core computed, and holds no linguistics."""
