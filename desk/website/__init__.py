"""Writing the club's website, keeping it current and uploading it."""
