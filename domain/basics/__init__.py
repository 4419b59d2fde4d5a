"""What all the rules are written with: text, typed values, limits, refusals, changes and the journal."""
