"""Rosters and line-ups, and the club teams of an individual event."""
