import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import answers, commands, hindered, imports, limits, phones, register, screens, swiss, website

BENCHMARKS = {
    "desk": screens.desk,
    "congress": screens.congress,
    "tenfold": screens.tenfold,
    "freezes": screens.freezes,
    "hall": screens.hall,
    "hindered": hindered.hindered,
    "phones": phones.phones,
    "club": commands.club,
    "website": website.website,
    "pairing": commands.pairing,
    "knockout": commands.knockout,
    "dutch": commands.dutch,
    "dutch-rounds": swiss.rounds,
    "dutch-limit": swiss.commands,
    "answers": answers.answers,
    "teams": commands.teams,
    "limits": limits.at_the_limits,
    "reports": commands.reports,
    "imports": imports.imports,
    "register": register.register,
    "fide": register.fide,
}

# As after an installation; a checkout may have no bytecode.
for package in ("cli", "desk", "domain", "reports", "store", "tui", "web", "benchmarks"):
    compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)

print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| Measure | Rondel | Baseline | Ratio | Target | |\n|---|--:|--:|--:|---|---|")
with tempfile.TemporaryDirectory() as scratch:
    for name in sys.argv[1:] or BENCHMARKS:
        (folder := Path(scratch, name)).mkdir()
        BENCHMARKS[name](folder)
