"""Sizes past which Rondel refuses, well above real use."""

PLAYERS = 10_000
TEAMS = 200
BOARDS = 20
ROSTER = 40
SECTIONS = 30
ROUNDS = 60
CYCLES = 8
TABLES = 9999
GAMES = 10
MATCH_LENGTH = 99
RATING = 4000
NAME = 100
NOTE = 1000
FILE_BYTES = 200_000_000
IMPORT_BYTES = 20_000_000
#: The rows of an entry list: the most players, and room for titles and headings.
LIST_ROWS = 11_000
#: The size of a rating list once unpacked. FIDE's largest has 835 MB and 1.9 million players.
REGISTER_BYTES = 2_000_000_000
REGISTER_PLAYERS = 5_000_000

# Phones. A whole hall may share one address, so an address is allowed far more than a phone.
INBOX = 2000
ENTRY_REQUESTS = 300
REQUEST_BYTES = 4096
REQUEST_HOURS = 24
FOLLOWERS = 2000
#: How long a connection may stay open without asking for anything.
SILENT_SECONDS = 10
#: Each is a pair: the limit for one phone, and that for one address.
REQUESTS_A_MINUTE = (20, 3000)
PAGES_A_MINUTE = (600, 120_000)
