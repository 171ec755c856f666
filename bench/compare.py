"""Measures quaff beside NLE and a bare echo server, and prints the ratios with their spread."""

import argparse
import json
import math
import os
import platform
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, Figures

Round = dict[str, Figures]

CAVEAT = (
    "quaff simulates a part of NetHack, so this compares what a user gets per second, "
    "not equal work."
)


@dataclass
class Measure:
    """`ours` over `theirs` is to be at least `target`, or with `is_cost` at most that."""

    name: str
    target: float | None
    ours: Callable[[Round], float]
    theirs: Callable[[Round], float]
    unit: str
    is_cost: bool = False
    steps: Callable[[Round], float] | None = None

    def verdict(self, ratio: float) -> str:
        if self.target is None:
            return "none"
        is_met = ratio <= self.target if self.is_cost else ratio >= self.target
        return f"{'≤' if self.is_cost else '≥'} {self.target:g}{'' if is_met else ', missed'}"


def figure(part: str, name: str, times: float = 1) -> Callable[[Round], float]:
    return lambda figures: float(figures[part][name]) * times


def microseconds(part: str, rate: str) -> Callable[[Round], float]:
    return lambda figures: 1e6 / float(figures[part][rate])


def nle_turns(figures: Round) -> float:
    return float(figures["nle"]["raw_steps_per_s"] * figures["nle"]["raw_turns_per_step"])


def turns(
    name: str, target: float, part: str, theirs: Callable[[Round], float], prefix: str = ""
) -> Measure:
    ours, steps = (figure(part, f"{prefix}{what}_per_second") for what in ("turns", "steps"))
    return Measure(name, target, ours, theirs, "turns/s", steps=steps)


def gymnasium(name: str, target: float, kind: str) -> Measure:
    ours, theirs = figure("gym", f"{kind}_steps_per_second"), figure("nle", "gym_steps_per_s")
    return Measure(name, target, ours, theirs, "steps/s")


def with_recordings(part: str) -> Measure:
    whole = "turns_per_second_with_start_and_close"
    name = "The same, with starting and closing every game"
    return Measure(name, None, figure(f"{part}_data", whole), figure(part, whole), "turns/s")


TURNS = "turns_per_second"
MEASURES = [
    turns("Engine, random walk, to NLE", 25, "engine", nle_turns),
    turns("Engine, `survivor` replayed, to NLE", 15, "engine", nle_turns, "replayed_"),
    Measure(
        "New game, to NLE",
        50,
        figure("engine", "resets_per_second"),
        figure("nle", "raw_resets_per_s"),
        "resets/s",
    ),
    Measure(
        "Plain fork, to a step of the walk",
        5,
        microseconds("engine", "forks_per_second"),
        microseconds("engine", "steps_per_second"),
        "µs",
        is_cost=True,
    ),
    turns("`eval` of `survivor`, to NLE", 5, "eval", nle_turns),
    turns("The same on two cores, to one", 1.8, "eval_two", figure("eval", TURNS)),
    Measure(
        "Server CPU for a lone `act`, to the echo server",
        1.25,
        figure("lone", "quaff_seconds", 1e6),
        figure("lone", "echo_seconds", 1e6),
        "µs",
        is_cost=True,
    ),
    turns("Server, 64 acts of one game a batch, to NLE", 10, "batches", nle_turns),
    turns("The same with `--data`, to without", 0.5, "batches_data", figure("batches", TURNS)),
    with_recordings("batches"),
    turns("Server, an act of each of 64 games a batch, to NLE", 10, "across", nle_turns),
    turns("The same with `--data`, to without", 0.5, "across_data", figure("across", TURNS)),
    with_recordings("across"),
    gymnasium("Python, 256 games, to NLE's Gymnasium", 20, "vector"),
    gymnasium("Python, one game, to NLE's Gymnasium", 10, "single"),
    Measure(
        "Memory of a session, to an NLE game",
        1 / 50,
        figure("memory", "session_bytes", 1e-3),
        figure("nle", "bytes_per_env", 1e-3),
        "kB",
        is_cost=True,
    ),
]


def rounded(value: float) -> str:
    """To three significant digits."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{round(value, places):,.{max(places, 0)}f}"


def row(measure: Measure, rounds: list[Round]) -> str:
    """A ratio is taken within each round, so that both its sides met the same machine."""

    def median(value: Callable[[Round], float]) -> str:
        return rounded(statistics.median(map(value, rounds)))

    ratios = [measure.ours(figures) / measure.theirs(figures) for figures in rounds]
    ratio = statistics.median(ratios)
    steps = f" ({median(measure.steps)} steps/s)" if measure.steps else ""
    cells = [
        measure.name,
        f"{median(measure.ours)} {measure.unit}{steps}",
        median(measure.theirs),
        f"{rounded(ratio)} ({rounded(min(ratios))} to {rounded(max(ratios))})",
        measure.verdict(ratio),
    ]
    return f"| {' | '.join(cells)} |"


def describe_long_runs(runs: Round) -> list[str]:
    crowd, aging, churn = runs["crowd"], runs["aging"], runs["churn"]
    crowd_is_met = crowd["peak_bytes"] < 1e9 and crowd["errors"] == 0
    short, long = runs["short_file"], runs["long_file"]

    def growth(name: str) -> str:
        return f"{long[name] / short[name]:.2f}"

    def megabytes(size: float) -> str:
        return f"{rounded(size / 1e6)} MB"

    return [
        f"- Crowd: {crowd['connections']:,} connections took {rounded(crowd['steps_per_second'])} "
        f"steps a second in {megabytes(crowd['peak_bytes'])}, with {crowd['errors']} errors "
        f"(target: under 1 GB and none{'' if crowd_is_met else ', missed'}); p50 "
        f"{rounded(crowd['p50_seconds'] * 1e6)} µs, p99 {rounded(crowd['p99_seconds'] * 1e6)} µs.",
        f"- Late steps of a {short['steps']:,}-step game cost "
        f"{aging['late_seconds'] / aging['early_seconds']:.2f} times what early ones do.",
        f"- On a file {growth('bytes')} times as long, `verify` takes {growth('verify_seconds')} "
        f"times the time and {growth('verify_bytes')} times the memory, and `view --export` "
        f"{growth('view_seconds')} times the time.",
        f"- Over {churn['sessions']:,} sessions that came and went, the server's memory "
        f"went from {megabytes(churn['bytes_by_tenth'][0])} after the first tenth to "
        f"{megabytes(churn['bytes_by_tenth'][-1])}.",
    ]


def describe_disturbances(runs: Round) -> list[str]:
    worst, watched = runs["stalls"]["worst_step_seconds"], runs["spectators"]
    loads = {
        "nothing": "with no other load",
        "long_steps": "beside long steps, snapshots and recordings",
        "forks_with_notes": "beside forks of a game with large notes",
        "spectators_joining": "while 600 spectators join a long game",
    }
    waits = "; ".join(f"{rounded(worst[load] * 1e3)} ms {words}" for load, words in loads.items())
    deaf, reading = (
        watched[kind]["steps_per_second"] / watched["alone"]["steps_per_second"]
        for kind in ("not_reading", "reading")
    )
    return [
        f"- A bystander's worst step took {waits} "
        f"(target: under 50 ms{'' if max(worst.values()) < 0.05 else ', missed'}).",
        f"- With {watched['spectators']} spectators, a player keeps {deaf:.2f} of its speed if "
        f"they never read, and {reading:.2f} if they do "
        f"(target: over 0.5{'' if min(deaf, reading) > 0.5 else ', missed'}).",
    ]


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("programs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=5, help="default: %(default)s")
    parser.add_argument("--scale", type=float, default=1, help="of each run's length, 0.1 to 10")
    parser.add_argument("--no-long-runs", action="store_true", help="leave out crowds and growth")
    parser.add_argument("--json", action="store_true", help="print every figure of every round")
    options = parser.parse_args()
    if options.rounds < 1 or not 0.1 <= options.scale <= 10:
        parser.error("--rounds must be at least 1, and --scale from 0.1 to 10")

    bench, rounds = Bench(options.programs, options.scale), []
    try:
        for number in range(1, options.rounds + 1):
            print(f"round {number} of {options.rounds}", file=sys.stderr)
            rounds.append(bench.round())
        long_runs = None if options.no_long_runs else bench.long_runs()
    except subprocess.CalledProcessError as error:
        parser.exit(1, f"error: {error}\n")

    if options.json:
        print(json.dumps({"machine": machine(), "rounds": rounds, "long_runs": long_runs}))
        return
    print(f"{machine()}. Medians of {len(rounds)} rounds. {CAVEAT}\n")
    print("| Measure | quaff | Against | Ratio (least to most) | Target |\n|---|---|---|---|---|")
    print("\n".join(row(measure, rounds) for measure in MEASURES))
    if long_runs:
        print("", *describe_long_runs(long_runs), *describe_disturbances(long_runs), sep="\n")


if __name__ == "__main__":
    main()
