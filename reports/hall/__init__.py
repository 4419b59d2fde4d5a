"""What the hall sees: paper, the display and the web page."""
