"""The answers to the two questions that every desk is asked."""
