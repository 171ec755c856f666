"""Prints the peak memory of `quaff eval`, of continuing a run and of `quaff merge`, by games.

    python scripts/measure_memory.py target/release/quaff [GAMES ...]

It needs Linux, and a Python that can import `quaff`.
"""

import shlex
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

DUEL = """
map = "@."
hero = { hp = 1, inventory = [] }
monsters = [{ kind = ["wolf", "soldier ant"] }]
goal = { type = "kill_all" }
"""


def play() -> None:
    """A bot that never gives the same note twice."""
    import quaff

    attack = {"type": "attack", "dir": "e"}
    quaff.run(lambda game: quaff.Decision(attack, uuid.uuid4().hex * 3))


def peak(folder: str, *command: str) -> float:
    """In MB, of quaff's own process. The system's total would be that of a larger child."""
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        status, kilobytes = Path(f"/proc/{process.pid}/status"), 0
        while process.poll() is None:
            for line in status.read_text().splitlines():
                if line.startswith("VmHWM:"):
                    kilobytes = int(line.split()[1])
            time.sleep(0.002)
    if process.returncode != 0:
        sys.exit(f"{shlex.join(command)} exited with {process.returncode}")
    return kilobytes * 1024 / 1e6


def measure(quaff: str, bot: str, games: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "duel.toml").write_text(DUEL)
        run = [quaff, "eval", "--bot", bot, "--scenario", "duel.toml", "--jobs", "1"]
        run += ["--record", "none", "--out", "run", "--seeds"]
        return [
            peak(folder, *run, f"0..{games}"),
            peak(folder, *run, f"0..{games + 10}"),
            peak(folder, quaff, "merge", "run", "--out", "merged"),
        ]


def main(quaff: str, *sizes: str) -> None:
    talker = "exec:" + shlex.join([sys.executable, str(Path(__file__).resolve()), "--play"])
    print("| Bot | Games | `eval` | Continuing it | `merge` |\n|---|---|---|---|---|")
    for name, bot in [("`explorer`", "explorer"), ("A command whose notes all differ", talker)]:
        for games in map(int, sizes or (10_000, 100_000)):
            peaks = measure(str(Path(quaff).resolve()), bot, games)
            print(f"| {name} | {games:,} |", *(f"{it:.1f} MB |" for it in peaks), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--play"]:
        play()
    elif sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        sys.exit(__doc__)
