"""Reports as text, CSV, JSON, HTML and PDF."""
