"""The club's screen."""
