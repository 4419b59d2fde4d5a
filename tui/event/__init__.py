"""An event's screen: its tabs and what can be done from them."""
