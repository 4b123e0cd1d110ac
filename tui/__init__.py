"""The browser. It presents what the core has computed, and holds no linguistics.

Start at `app.py`. Imports go down this list: `tabs/`, `dialogs/`, `widgets/`, `state/`.
"""
