"""Fees, prizes and the cash book."""
