"""Runs each program that is measured, and gives its figures."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Figures = dict[str, Any]

HERE = Path(__file__).parent
LONG_GAME = 100_000


@dataclass
class Run:
    output: bytes
    seconds: float


def run(*command: object, cores: int | None = None) -> Run:
    """With `cores`, the command may use only so many."""
    chosen = sorted(os.sched_getaffinity(0))[-(cores or 0) :]
    began = time.perf_counter()
    done = subprocess.run(
        [str(part) for part in command],
        check=True,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: os.sched_setaffinity(0, chosen),
    )
    return Run(done.stdout, time.perf_counter() - began)


def report(*command: object, cores: int | None = None) -> Figures:
    return dict(json.loads(run(*command, cores=cores).output))


def peak_bytes(*command: object) -> int:
    """It is watched in /proc, as `getrusage` would count the memory of this process in."""
    peak = 0
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1]) * 1024
            time.sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return peak


@dataclass
class Bench:
    """`programs` holds `quaff` and `quaff-bench`. `scale` lengthens or shortens everything."""

    programs: Path
    scale: float

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.scale))

    def load(self, *arguments: object) -> Figures:
        return report(self.programs / "quaff-bench", "--quaff", self.programs / "quaff", *arguments)

    def script(self, name: str) -> Figures:
        return report(sys.executable, HERE / name, "--seconds", 1.5 * self.scale, cores=1)

    def evaluation(self, cores: int) -> Figures:
        """The whole command is timed, by the wall clock."""
        games = ("--scenario", "dungeon", "--seeds", f"0..{self.scaled(150) * cores}")
        command = (self.programs / "quaff", "eval", "--bot", "survivor", *games, "--jobs", cores)
        done = run(*command, "--json", cores=cores)
        summary = json.loads(done.output)
        return {f"{name}_per_second": summary[name] / done.seconds for name in ("turns", "steps")}

    def round(self) -> dict[str, Figures]:
        """quaff and its baselines, back to back."""
        engine = (self.programs / "quaff", "bench", "--json", "--seconds", self.scale)
        games = self.scaled(1024)
        return {
            "engine": report(*engine, cores=1),
            "nle": self.script("nle_baseline.py"),
            "gym": self.script("gym_speed.py"),
            "eval": self.evaluation(cores=1),
            "eval_two": self.evaluation(cores=2),
            "lone": self.load("lone", self.scaled(80)),
            "batches": self.load("batches", games),
            "batches_data": self.load("batches", games, "--data"),
            "across": self.load("batches", games, "--across"),
            "across_data": self.load("batches", games, "--across", "--data"),
            "memory": self.load("memory", self.scaled(2000)),
        }

    def reading(self, steps: int) -> Figures:
        """What it takes to verify a recording of so many steps, and to make a page of it."""
        quaff = self.programs / "quaff"
        with tempfile.TemporaryDirectory() as folder:
            file, page = Path(folder, "game.jsonl"), Path(folder, "game.html")
            return self.load("record", steps, file) | {
                "verify_seconds": run(quaff, "verify", file).seconds,
                "verify_bytes": peak_bytes(quaff, "verify", file),
                "view_seconds": run(quaff, "view", file, "--export", page).seconds,
            }

    def long_runs(self) -> dict[str, Figures]:
        return {
            "crowd": self.load("crowd", self.scaled(10_000), self.scaled(60)),
            "stalls": self.load("stalls", min(self.scaled(100), 300)),
            "spectators": self.load("spectators", 500, self.scaled(5)),
            "aging": self.load("aging", self.scaled(20), LONG_GAME),
            "short_file": self.reading(LONG_GAME),
            "long_file": self.reading(4 * LONG_GAME),
            "churn": self.load("churn", self.scaled(60_000)),
        }
