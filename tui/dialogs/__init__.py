"""Dialogs. A flow yields one and gets its answer back."""
