"""What an organiser can do. Each operation gives a `Change` for the journal, or raises a `Refusal`."""
