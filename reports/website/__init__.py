"""The club's website, and an event's single page. They hold only what may be on the internet."""
