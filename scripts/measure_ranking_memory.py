"""Prints the peak memory of `quaff compare` and `quaff rank` on folders, by games.

    python scripts/measure_ranking_memory.py target/release/quaff [GAMES ...]

The folders are made from one real game. Each row gets its own value of the counter that is
compared, which is the hardest case. It needs Linux.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from measure_memory import peak


def make_run(quaff: str, folder: Path, games: int, strength: int) -> None:
    command = [quaff, "eval", "--bot", "medic", "--scenario", "emergency-healing"]
    command += ["--seeds", "0..1", "--record", "none", "--out", str(folder)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    plan, rows = folder / "run.json", folder / "games.jsonl"
    plan.write_text(json.dumps(json.loads(plan.read_text()) | {"seeds": f"0..{games}"}))
    row, dice = json.loads(rows.read_text()), random.Random(folder.name)
    with rows.open("w") as out:
        for seed in range(games):
            own = {"seed": seed, "counters": {"gain": dice.lognormvariate(strength, 1)}}
            print(json.dumps(row | own), file=out)


def main(quaff: str, *sizes: str) -> None:
    quaff = str(Path(quaff).resolve())
    print("| Games in each folder | `compare` | `rank` of three |\n|---|---|---|")
    for games in map(int, sizes or (10_000, 100_000)):
        with tempfile.TemporaryDirectory() as folder:
            # Each is stronger than the last, since `compare` fails on a verdict of `worse`.
            for strength, name in enumerate("abc"):
                make_run(quaff, Path(folder, name), games, strength)
            commands = [["compare", "a", "b"], ["rank", "a", "b", "c"]]
            peaks = [peak(folder, quaff, *command, "--metric", "gain") for command in commands]
        print(f"| {games:,} |", *(f"{it:.1f} MB |" for it in peaks), flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        sys.exit(__doc__)
