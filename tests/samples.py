"""An event of each kind, with what makes output differ: a bye, a forfeit, a leaver, a complaint and private notes."""

from itertools import cycle
from pathlib import Path

LIST = """name,rating,tempo,chess960,title,federation,born,labels
Ingrid Aas,2105,1,yes,WFM,NOR,1991,
Timur Sadykov,1987,2,yes,,KAZ,1968,
Mette Bøe,1840,3,no,,NOR,2012,hardship
Åke Lind,1766,1,yes,,SWE,1955,
Nino Beridze,1702,2,no,,GEO,2001,
Omar Haddad,1588,3,no,,,1979,
Solveig Berg,,2,no,,NOR,2014,
"""

#: Named so that the same commands fit. One has a reserve, and one is a player short.
TEAMS = """team,name,rating,title,born,labels
Ingrid's Oaks,Una Fjeld,2105,WFM,1991,
Ingrid's Oaks,Kai Fjeld,1890,,2010,hardship
Ingrid's Oaks,Liv Myr,1544,,,
Timur Towers,Rolf Dahl,1987,,,
Timur Towers,Eva Brun,1802,,,
Nino Knights,Åke Lind,1766,,,
Nino Knights,Mette Bøe,1840,,,
Omar Owls,Per Haug,1588,,,
Omar Owls,Siri Nes,,,,
Solo,Ida Vang,1701,,,
"""

#: Preset -> its settings, and the results that are entered in turn.
KINDS = {
    "narde": (["rounds=3"], ["1-0", "0-1g", "1-0g", "0-1", "1-0f"]),
    "backgammon": (["rounds=3"], ["5-3", "2-5", "1-0", "0-1f"]),
    "duplicate-narde": (["rounds=3"], ["1-0", "½-½", "0-1"]),
    "chess-swiss": (["rounds=3", "clock=15+10"], ["1-0", "½-½", "0-1", "1-0", "1-0f"]),
    "round-robin": ([], ["1-0", "½-½", "0-1", "1-0"]),
    "fairflex": (["rounds=3"], ["1", "½", "0"]),
    "fairpair": (["rounds=3"], ["1-0", "½-½", "0-1"]),
    "knockout": (["tables=2"], ["7-3", "0-1", "1-0"]),
    "cup-evening": (["last_chance=yes", "winners_drop=yes"], ["1-0", "0-1", "1-0"]),
    "progressive": (["prizes=50%, 30%", "consolation_prizes=20%"], ["1-0", "0-1"]),
    "double-elimination": ([], ["1-0", "0-1"]),
    "lives": (["lives=2"], ["1-0", "0-1", "1-0"]),
    "groups": (["groups=2"], ["1-0", "0-1"]),
    "jackpot": (["size=4"], ["1-0", "0-1"]),
    "keizer": (["rounds=3"], ["1-0", "½-½", "0-1", "1-0"]),
    "team-swiss": (["rounds=3", "boards=2"], ["1-0", "½-½", "0-1", "1-0", "1-0f"]),
    "team-round-robin": (["boards=2"], ["1-0", "½-½", "0-1"]),
    "team-knockout": (["boards=2"], ["1-0", "½-½"]),
}


class Sample:
    def __init__(self, rondel, preset):
        self.rondel = rondel
        settings, results = KINDS[preset]
        self.results = cycle(results)
        common = ["rated=yes", "pool=1000", "currency=kr", "category_prizes=under 18: A book"]
        rondel("club", "init", ".")
        rondel("new", "e.json", "--preset", preset, "--seed", 3, "--name", "Harbour Open")
        rondel("set", "e.json", *common, *settings)
        Path("list.csv").write_text(TEAMS if preset.startswith("team") else LIST, encoding="utf-8")
        rondel("import", "e.json", "list.csv", "--yes")
        rondel("edit", "e.json", "Nino", "table=9")
        if preset not in ("round-robin", "groups", "team-round-robin"):
            rondel("edit", "e.json", "Timur", "avoid=Omar")

    def play(self, matches):
        """Stops early when nothing is left to pair."""
        rondel = self.rondel
        while matches:
            ready = [match for match in rondel.show("pairings") if match["state"] in ("ready", "playing")]
            if ready:
                result = ",".join(next(self.results) for _ in range(ready[0].get("games", 1)))
                rondel("result", "e.json", ready[0]["match"], result)
                matches -= 1
            elif rondel.status("pair", "e.json", "--yes"):
                return

    def into_play(self):
        self.play(4)
        first = next(match for match in self.rondel.show("pairings", "--round", "all") if match["second"])
        self.rondel("complain", "e.json", first["first"], "A phone rang", "--match", first["match"])
        self.rondel("announce", "e.json", "Lunch is at one")

    def to_the_close(self):
        self.rondel("withdraw", "e.json", "Omar")
        self.play(99)
        self.rondel("close", "e.json", "--yes")
