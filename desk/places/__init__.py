"""Who stands where, and who goes on."""
