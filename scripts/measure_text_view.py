"""Prints the size of the text view over the first steps of some games, as a Markdown table."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import quaff

SEEDS = range(3)
STEPS = 100


def sizes(engine: str, role: str, recording: Path) -> Iterator[int]:
    for seed in SEEDS:
        flags = f"--bot explorer --engine {engine} --role {role} --seed {seed} --max-steps {STEPS}"
        play = [sys.executable, "-m", "quaff", "play", *flags.split(), "--record", str(recording)]
        subprocess.run(play, check=True, capture_output=True)
        game = quaff.Game(engine=engine, role=role, seed=seed, legal_actions=True)
        for step in quaff.load_recording(recording):
            game.act(step.action)
            yield len(game.text.encode())


def main() -> None:
    print("| Engine | Role | Mean bytes | Most bytes |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for engine in ("quaff", "nethack"):
            for role in ("valkyrie", "wizard"):
                found = list(sizes(engine, role, Path(folder) / "game.jsonl"))
                mean, most = statistics.mean(found), max(found)
                print(f"| `{engine}` | {role.title()} | {mean:,.0f} | {most:,} |")


if __name__ == "__main__":
    main()
