"""What the club remembers: members, the rating ledger, bans and series."""
