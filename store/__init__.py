"""Files: the journals, their backups, and what organisers bring from elsewhere."""
