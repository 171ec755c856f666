"""Measures quaff beside NLE and a bare echo server, and prints the ratios with their spread."""

import argparse
import json
import os
import platform
import subprocess
import sys
from pathlib import Path

from measure import Bench
from tables import Round, sections

ENGINES = ["quaff", "nethack"]

CAVEAT = (
    "quaff's own engine simulates a part of NetHack, so its ratios compare what a user gets per "
    "second, not equal work."
)


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def one_round(bench: Bench, engines: list[str]) -> Round:
    own = bench.own_round() if "quaff" in engines else {}
    return own | (bench.nethack_round() if "nethack" in engines else {})


def long_runs(bench: Bench, engines: list[str]) -> Round:
    print("long runs", file=sys.stderr)
    own = bench.own_long_runs() if "quaff" in engines else {}
    return own | ({"autopsies": bench.autopsies()} if "nethack" in engines else {})


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("programs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--engine", choices=ENGINES, help="measure only this one; default: both")
    parser.add_argument("--rounds", type=int, default=5, help="default: %(default)s")
    parser.add_argument("--scale", type=float, default=1, help="of each run's length, 0.1 to 10")
    parser.add_argument(
        "--no-long-runs", action="store_true", help="leave out crowds, growth and autopsies"
    )
    parser.add_argument("--json", action="store_true", help="print every figure of every round")
    options = parser.parse_args()
    if options.rounds < 1 or not 0.1 <= options.scale <= 10:
        parser.error("--rounds must be at least 1, and --scale from 0.1 to 10")

    # The nethack engine is to use the very NLE that it is compared with.
    os.environ["QUAFF_PYTHON"] = sys.executable
    bench, rounds = Bench(options.programs, options.scale), []
    engines = [options.engine] if options.engine else ENGINES
    try:
        for number in range(1, options.rounds + 1):
            print(f"round {number} of {options.rounds}", file=sys.stderr)
            rounds.append(one_round(bench, engines))
        once = None if options.no_long_runs else long_runs(bench, engines)
    except subprocess.CalledProcessError as error:
        parser.exit(1, f"error: {error}\n")

    if options.json:
        print(json.dumps({"machine": machine(), "rounds": rounds, "long_runs": once}))
        return
    caveat = [CAVEAT] if "quaff" in engines else []
    heading = f"Measured on {machine()}. Medians of {len(rounds)} rounds."
    print(heading, *caveat, *sections(rounds, once or {}), sep="\n\n")


if __name__ == "__main__":
    main()
