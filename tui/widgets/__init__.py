"""The widgets that tabs and dialogs are made of."""
