"""The `rondel` command: a thin front end to the same operations and reports as the screens."""
