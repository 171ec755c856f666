"""Runs each program that is measured, and gives its figures."""

import json
import os
import resource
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
AUTOPSIES = 3


@dataclass
class Run:
    output: bytes
    seconds: float
    cpu_seconds: float


def children_cpu_seconds() -> float:
    """A command's time includes that of every process that it waited for, such as its workers."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: object, cores: int | None = None) -> Run:
    """With `cores`, the command may use only so many."""
    chosen = sorted(os.sched_getaffinity(0))[-(cores or 0) :]
    began, cpu_before = time.perf_counter(), children_cpu_seconds()
    done = subprocess.run(
        [str(part) for part in command],
        check=True,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: os.sched_setaffinity(0, chosen),
    )
    return Run(done.stdout, time.perf_counter() - began, children_cpu_seconds() - cpu_before)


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

    def evaluation(self, cores: int, bot: str, games: int, *options: str) -> Figures:
        """The whole command is timed, by the wall clock."""
        seeds = ("--scenario", "dungeon", "--seeds", f"0..{self.scaled(games) * cores}", *options)
        command = (self.programs / "quaff", "eval", "--bot", bot, *seeds, "--jobs", cores)
        done = run(*command, "--json", cores=cores)
        summary = json.loads(done.output)
        return {f"{name}_per_second": summary[name] / done.seconds for name in ("turns", "steps")}

    def nle(self) -> Figures:
        return self.script("nle_baseline.py")

    def own_round(self) -> dict[str, Figures]:
        """quaff's own engine and its baselines, back to back."""
        engine = (self.programs / "quaff", "bench", "--json", "--seconds", self.scale)
        games = self.scaled(1024)
        to_socket = (self.programs / "quaff", "--batches", self.scaled(3000))
        return {
            "engine": report(*engine, cores=1),
            "nle": self.nle(),
            "gym": self.script("gym_speed.py"),
            "eval": self.evaluation(1, "survivor", 150),
            "eval_two": self.evaluation(2, "survivor", 150),
            "lone": self.load("lone", self.scaled(80)),
            "batches": self.load("batches", games),
            "batches_data": self.load("batches", games, "--data"),
            "across": self.load("batches", games, "--across"),
            "across_data": self.load("batches", games, "--across", "--data"),
            "socket": report(sys.executable, HERE / "socket_speed.py", *to_socket),
            "memory": self.load("memory", self.scaled(2000)),
            "faithful": report(*engine, "--rules", "faithful", cores=1),
            "faithful_eval": self.evaluation(1, "adventurer", 30, "--rules", "faithful"),
            "faithful_eval_two": self.evaluation(2, "adventurer", 30, "--rules", "faithful"),
            "faithful_memory": self.load("memory", self.scaled(2000), "faithful"),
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

    def own_long_runs(self) -> dict[str, Figures]:
        return {
            "crowd": self.load("crowd", self.scaled(10_000), self.scaled(60)),
            "stalls": self.load("stalls", min(self.scaled(100), 300)),
            "spectators": self.load("spectators", 500, self.scaled(5)),
            "aging": self.load("aging", self.scaled(20), LONG_GAME),
            "short_file": self.reading(LONG_GAME),
            "long_file": self.reading(4 * LONG_GAME),
            "churn": self.load("churn", self.scaled(60_000)),
        }

    def nethack_evaluation(
        self, *options: object, cores: int = 1, bot: str = "survivor", games: int = 20
    ) -> Figures:
        """The whole command is timed, by the CPU time of quaff and its workers."""
        seeds = ("--scenario", "dungeon", "--seeds", f"0..{self.scaled(games)}", "--jobs", cores)
        command = (self.programs / "quaff", "eval", "--engine", "nethack", "--bot", bot)
        done = run(*command, *seeds, *options, "--json", cores=cores)
        summary = json.loads(done.output)
        rates = {f"{n}_per_second": summary[n] / done.cpu_seconds for n in ("turns", "steps")}
        return rates | {
            "seconds": done.seconds,
            "turns_per_wall_second": summary["turns"] / done.seconds,
        }

    def nethack_round(self) -> dict[str, Figures]:
        """The nethack engine and NLE, back to back."""
        with tempfile.TemporaryDirectory() as folder:
            return {
                "nethack_nle": self.nle(),
                "nethack_eval": self.nethack_evaluation(),
                "nethack_eval_out": self.nethack_evaluation("--out", Path(folder, "run")),
                "nethack_eval_two": self.nethack_evaluation(cores=2, games=40),
                "nethack_adventurer": self.nethack_evaluation(bot="adventurer", games=6),
                "nethack_forks": self.load("nethack-forks", self.scaled(20)),
                "nethack_memory": self.load("nethack-memory", min(self.scaled(50), 300)),
            }

    def autopsies(self) -> Figures:
        """The wall time of an autopsy, on two cores, for each of the evaluation's first deaths."""
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "run")
            self.nethack_evaluation("--out", out, cores=2)
            rows = map(json.loads, (out / "games.jsonl").read_text().splitlines())
            deaths = [row for row in rows if row["outcome"] == "died"][: self.scaled(AUTOPSIES)]
            command = (self.programs / "quaff", "autopsy")
            runs = [run(*command, out / row["recording"], cores=2) for row in deaths]
        return {"seeds": [row["seed"] for row in deaths], "seconds": [r.seconds for r in runs]}
