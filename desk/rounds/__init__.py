"""Pairing, results and repairs."""
