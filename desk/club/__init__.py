"""Members, ratings and series."""
