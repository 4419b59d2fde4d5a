"""The players' phones."""
