"""FIDE's lists, reports and checks."""
